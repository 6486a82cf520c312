extends RefCounted
## Builds the benchmark's levels. Each is a node with collision bodies and nothing to draw.

## A level is cut into meshes by squares of this many metres.
const CELL := 4.0


## Returns the triangles of a glTF or OBJ file, in world space with Godot's winding.
static func read_faces(path: String) -> PackedVector3Array:
	if path.get_extension() == "obj":
		return _read_obj(path)
	var state := GLTFState.new()
	state.handle_binary_image = GLTFState.HANDLE_BINARY_DISCARD_TEXTURES
	var document := GLTFDocument.new()
	document.append_from_file(path, state)
	var scene := document.generate_scene(state)
	(Engine.get_main_loop() as SceneTree).root.add_child(scene)
	var faces := PackedVector3Array()
	for node: MeshInstance3D in scene.find_children("*", "MeshInstance3D", true, false):
		faces.append_array(node.global_transform * node.mesh.get_faces())
	scene.free()
	return faces


static func _read_obj(path: String) -> PackedVector3Array:
	var vertices := PackedVector3Array()
	var faces := PackedVector3Array()
	for line in FileAccess.get_file_as_string(path).split("\n"):
		var words := line.split(" ", false)
		if line.begins_with("v "):
			vertices.append(Vector3(float(words[1]), float(words[2]), float(words[3])))
		elif line.begins_with("f "):
			for last in range(3, words.size()):
				for word: int in [1, last, last - 1]:
					faces.append(vertices[int(words[word].get_slice("/", 0)) - 1])
	return faces


static func of_faces(faces: PackedVector3Array, is_one_body: bool) -> Node3D:
	var meshes: Dictionary[Vector3i, Array] = {}
	for first in range(0, faces.size(), 3):
		var cell := (faces[first] * Vector3(1, 0, 1) / CELL).floor()
		var mesh: Array = meshes.get_or_add(Vector3i.ZERO if is_one_body else Vector3i(cell), [])
		mesh.append_array(faces.slice(first, first + 3))
	var level := Node3D.new()
	for cell in meshes:
		var shape := ConcavePolygonShape3D.new()
		shape.set_faces(meshes[cell])
		_add_body(level, shape, Vector3.ZERO)
	return level


## Returns the cells of a floor of 50 by 50, with 500 pillars on it.
static func _cells() -> Array[Vector3i]:
	var cells: Array[Vector3i] = []
	for x in 50:
		for z in 50:
			cells.append(Vector3i(x, 0, z))
			if (x + 2 * z) % 5 == 0:
				cells.append(Vector3i(x, 1, z))
	return cells


static func grid_map() -> Node3D:
	var grid := GridMap.new()
	grid.mesh_library = MeshLibrary.new()
	grid.mesh_library.create_item(0)
	var cube := BoxMesh.new()
	cube.size = grid.cell_size
	grid.mesh_library.set_item_shapes(0, [cube.create_trimesh_shape(), Transform3D.IDENTITY])
	for cell in _cells():
		grid.set_cell_item(cell, 0)
	return grid


static func boxes() -> Node3D:
	var level := Node3D.new()
	var shape := BoxShape3D.new()
	shape.size = Vector3.ONE * 2
	for cell in _cells():
		_add_body(level, shape, Vector3(cell * 2) + Vector3.ONE)
	return level


static func _add_body(level: Node3D, shape: Shape3D, at: Vector3) -> void:
	var body := StaticBody3D.new()
	var collider := CollisionShape3D.new()
	collider.shape = shape
	body.position = at
	body.add_child(collider)
	level.add_child(body)
