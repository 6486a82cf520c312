extends XROrigin3D
## Starts OpenXR, if it is enabled, and draws the body's fade, vignette and teleport arc.

const VALID_COLOUR := Color(0.3, 1, 0.5)
const INVALID_COLOUR := Color(1, 0.3, 0.2)

## Half the width of the ribbon that shows the arc, in m.
const ARC_HALF_WIDTH := 0.012

@onready var _body: TreadXRBody3D = $Body
@onready var _overlay: MeshInstance3D = $Camera/Overlay
@onready var _arc: MeshInstance3D = $Arc
@onready var _target: MeshInstance3D = $Target


func _ready() -> void:
	# The body has moved this origin by then.
	process_priority = 100
	_arc.mesh = ImmediateMesh.new()
	var openxr := XRServer.find_interface("OpenXR")
	if openxr != null and openxr.is_initialized():
		get_viewport().use_xr = true
		DisplayServer.window_set_vsync_mode(DisplayServer.VSYNC_DISABLED)
		openxr.connect(&"session_focussed", _body.set_has_focus.bind(true))
		openxr.connect(&"session_visible", _body.set_has_focus.bind(false))
		openxr.connect(&"pose_recentered", _body.recentre)


func _process(_delta: float) -> void:
	var material: ShaderMaterial = _overlay.material_override
	material.set_shader_parameter(&"fade", _body.fade)
	material.set_shader_parameter(&"vignette", _body.vignette)
	_overlay.visible = _body.fade > 0 or _body.vignette > 0
	_target.visible = _body.can_teleport
	_target.global_transform = Transform3D(_body.global_basis, _body.teleport_target)
	_draw_arc(_body.teleport_arc)


func _draw_arc(points: PackedVector3Array) -> void:
	var mesh: ImmediateMesh = _arc.mesh
	mesh.clear_surfaces()
	if points.size() < 2:
		return
	var side := (points[-1] - points[0]).cross(global_basis.y).normalized() * ARC_HALF_WIDTH
	mesh.surface_begin(Mesh.PRIMITIVE_TRIANGLE_STRIP)
	mesh.surface_set_color(VALID_COLOUR if _body.can_teleport else INVALID_COLOUR)
	for point in points:
		mesh.surface_add_vertex(point - side)
		mesh.surface_add_vertex(point + side)
	mesh.surface_end()
