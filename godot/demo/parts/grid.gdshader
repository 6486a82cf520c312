// A plain colour with a line at every metre, by which to judge speed and size.
shader_type spatial;

uniform vec3 colour : source_color;
uniform vec3 size;

varying vec3 place;
varying vec3 facing;

void vertex() {
	place = VERTEX + size / 2.0;
	facing = abs(NORMAL);
}

void fragment() {
	vec3 blur = fwidth(place) + 1e-5;
	vec3 near_line = 1.0 - smoothstep(vec3(0.0), blur + 0.012, abs(fract(place + 0.5) - 0.5));
	vec3 lines = near_line * step(facing, vec3(0.7)) * clamp(1.0 - 4.0 * blur, 0.0, 1.0);
	ALBEDO = colour * (1.0 - 0.25 * max(lines.x, max(lines.y, lines.z)));
	ROUGHNESS = 0.9;
}
