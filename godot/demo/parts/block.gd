@tool
extends CollisionObject3D
## Gives any kind of body or area a box or a cylinder, both to collide with and to see.

const GRID := preload("grid.gdshader")

@export var size := Vector3.ONE
@export var colour := Color(0.78, 0.7, 0.55)
@export var is_round := false


func _ready() -> void:
	add_piece(size, Vector3.ZERO)


func add_piece(piece_size: Vector3, at: Vector3) -> void:
	var collider := CollisionShape3D.new()
	var drawn := MeshInstance3D.new()
	if is_round:
		var shape := CylinderShape3D.new()
		var mesh := CylinderMesh.new()
		shape.radius = piece_size.x / 2
		shape.height = piece_size.y
		mesh.top_radius = shape.radius
		mesh.bottom_radius = shape.radius
		mesh.height = shape.height
		collider.shape = shape
		drawn.mesh = mesh
	else:
		var shape := BoxShape3D.new()
		var mesh := BoxMesh.new()
		shape.size = piece_size
		mesh.size = piece_size
		collider.shape = shape
		drawn.mesh = mesh
	drawn.material_override = _material(piece_size)
	collider.position = at
	collider.add_child(drawn)
	add_child(collider)


func _material(piece_size: Vector3) -> Material:
	if colour.a < 1:
		var clear := StandardMaterial3D.new()
		clear.transparency = BaseMaterial3D.TRANSPARENCY_ALPHA
		clear.albedo_color = colour
		return clear
	var lined := ShaderMaterial.new()
	lined.shader = GRID
	lined.set_shader_parameter(&"colour", colour)
	lined.set_shader_parameter(&"size", piece_size)
	return lined
