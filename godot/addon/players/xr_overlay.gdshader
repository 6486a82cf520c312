// Darkens the whole view by `fade`, and its edges by `vignette`. It is drawn on a sphere round the head.
shader_type spatial;
render_mode unshaded, cull_front, depth_test_disabled, depth_draw_never, shadows_disabled, fog_disabled;

uniform float fade = 0.0;
uniform float vignette = 0.0;

varying vec3 direction;

void vertex() {
	direction = VERTEX;
}

void fragment() {
	// The clear circle narrows from 70 to 20 degrees off the line of sight.
	float angle = acos(clamp(-normalize(direction).z, -1.0, 1.0));
	float clear_angle = radians(mix(70.0, 20.0, vignette));
	float edge = smoothstep(clear_angle, clear_angle + radians(15.0), angle);
	ALBEDO = vec3(0.0);
	ALPHA = max(fade, edge * min(4.0 * vignette, 1.0));
}
