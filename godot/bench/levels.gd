extends RefCounted
## Builds the benchmark's levels. Each is a node with collision bodies and nothing to draw.

## An OBJ file with no groups is cut into meshes by squares of this many metres.
const CELL := 8.0


## Returns each mesh of a glTF or OBJ file, as triangles in world space with Godot's winding.
static func read_meshes(path: String) -> Array[PackedVector3Array]:
	if path.get_extension() == "obj":
		return _read_obj(path)
	var state := GLTFState.new()
	state.handle_binary_image = GLTFState.HANDLE_BINARY_DISCARD_TEXTURES
	var document := GLTFDocument.new()
	document.append_from_file(path, state)
	var scene := document.generate_scene(state)
	(Engine.get_main_loop() as SceneTree).root.add_child(scene)
	var meshes: Array[PackedVector3Array] = []
	for node: MeshInstance3D in scene.find_children("*", "MeshInstance3D", true, false):
		for surface in node.mesh.get_surface_count():
			var arrays := node.mesh.surface_get_arrays(surface)
			var vertices: PackedVector3Array = node.global_transform * arrays[Mesh.ARRAY_VERTEX]
			var faces := PackedVector3Array()
			for index: int in arrays[Mesh.ARRAY_INDEX]:
				faces.append(vertices[index])
			meshes.append(faces)
	scene.free()
	return meshes


static func _read_obj(path: String) -> Array[PackedVector3Array]:
	var vertices := PackedVector3Array()
	var cells: Dictionary[Vector3, PackedVector3Array] = {}
	for line in FileAccess.get_file_as_string(path).split("\n"):
		var words := line.split(" ", false)
		if line.begins_with("v "):
			vertices.append(Vector3(float(words[1]), float(words[2]), float(words[3])))
		elif line.begins_with("f "):
			for last in range(3, words.size()):
				var corners := PackedVector3Array()
				for word: int in [1, last, last - 1]:
					corners.append(vertices[int(words[word].get_slice("/", 0)) - 1])
				var cell := (corners[0] * Vector3(1, 0, 1) / CELL).floor()
				cells[cell] = cells.get(cell, PackedVector3Array()) + corners
	return cells.values()


static func of_meshes(meshes: Array[PackedVector3Array], is_one_body: bool) -> Node3D:
	var level := Node3D.new()
	var whole := PackedVector3Array()
	for faces in meshes:
		whole.append_array(faces)
	for faces: PackedVector3Array in [whole] if is_one_body else Array(meshes):
		var shape := ConcavePolygonShape3D.new()
		shape.set_faces(faces)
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
