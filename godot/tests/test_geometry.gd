extends "res://case.gd"
## Each kind of Godot's geometry supports a walker where Godot has it.


func check_lands_at(height: float, what: String, from := Vector3(0, 3, 0)) -> void:
	var walker := add_walker(from)
	await ticks(60)
	check(walker.is_on_floor(), "the walker stands on " + what)
	check_near(walker.position.y, height, 0.006, "the height on " + what)
	walker.free()


func square(half: float, height: float) -> ConcavePolygonShape3D:
	var a := Vector3(-half, height, -half)
	var b := Vector3(half, height, -half)
	var c := Vector3(half, height, half)
	var d := Vector3(-half, height, half)
	var shape := ConcavePolygonShape3D.new()
	shape.set_faces([a, b, c, a, c, d])
	return shape


func hull() -> ConvexPolygonShape3D:
	var shape := ConvexPolygonShape3D.new()
	shape.points = [Vector3(-2, 1, -2), Vector3(2, 1, -2), Vector3(0, 1, 3), Vector3(0, -1, 0)]
	return shape


func test_every_shape_at_a_place_and_a_scale() -> void:
	var sphere := SphereShape3D.new()
	sphere.radius = 1
	var boundary := WorldBoundaryShape3D.new()
	boundary.plane = Plane(Vector3.UP, 1)
	var field := HeightMapShape3D.new()
	field.map_data = [1, 1, 1, 1]
	var shapes: Array[Shape3D] = [
		box_shape(Vector3(2, 2, 2)),
		sphere,
		CapsuleShape3D.new(),
		CylinderShape3D.new(),
		hull(),
		square(2, 1),
		field,
		boundary,
	]
	for shape in shapes:
		var body := StaticBody3D.new()
		body.position.y = -1
		body.scale = Vector3.ONE * 1.5
		add_shape(body, shape, Vector3(0, 0.5, 0))
		add_child(body)
		await check_lands_at(1.25, shape.get_class())
		body.free()


func test_a_stretched_and_a_mirrored_body() -> void:
	var body := add_body(StaticBody3D.new(), hull(), Vector3.ZERO)
	body.scale = Vector3(2, 0.5, 3)
	await check_lands_at(0.5, "a stretched hull", Vector3(0, 3, 5))
	body.scale = Vector3(-1, 1, 1)
	await check_lands_at(1, "a mirrored hull", Vector3(1, 3, -1.5))


func test_a_height_map_matches_godots_rays() -> void:
	var random := RandomNumberGenerator.new()
	random.seed = 1
	var field := HeightMapShape3D.new()
	field.map_width = 9
	field.map_depth = 6
	var heights := field.map_data
	for i in heights.size():
		heights[i] = random.randf() * 0.5
	field.map_data = heights
	var body := add_body(StaticBody3D.new(), field, Vector3(3, 0, -2))
	body.rotation.y = 0.7
	var walker := add_walker()
	walker.tuning.radius = 0.05
	for i in 12:
		var from := (
			body.transform * Vector3(random.randf_range(-3, 3), 0.6, random.randf_range(-2, 2))
		)
		walker.teleport(from)
		await ticks(25)
		var hit := ground_under(from, walker)
		check_at(walker.position, hit, 0.015, "the walker on the terrain")


func test_a_height_maps_hole() -> void:
	var field := HeightMapShape3D.new()
	field.map_width = 7
	field.map_depth = 7
	var heights := field.map_data
	heights[24] = NAN
	field.map_data = heights
	add_body(StaticBody3D.new(), field, Vector3(0, 1, 0))
	add_floor()
	await check_lands_at(0, "the floor under the hole")
	await check_lands_at(1, "the terrain", Vector3(2, 3, 2))


func test_csg_and_its_changes() -> void:
	add_floor(-2)
	var slab := CSGBox3D.new()
	slab.size = Vector3(8, 1, 8)
	slab.use_collision = true
	add_child(slab)
	var walker := add_walker(Vector3(0, 1, 0))
	await ticks(30)
	check_near(walker.position.y, 0.5, 0.005, "the height on CSG")
	var hole := CSGBox3D.new()
	hole.size = Vector3(2, 2, 2)
	hole.operation = CSGShape3D.OPERATION_SUBTRACTION
	slab.add_child(hole)
	await ticks(3)
	check(not walker.is_on_floor(), "the walker falls through a new hole")


func test_a_grid_map_and_its_changes() -> void:
	var grid := GridMap.new()
	grid.mesh_library = MeshLibrary.new()
	for item in 2:
		grid.mesh_library.create_item(item)
		var shape := box_shape(Vector3(2, 2 - item, 2))
		grid.mesh_library.set_item_shapes(item, [shape, Transform3D.IDENTITY])
	for x in range(-2, 2):
		for z in range(-20, 2):
			grid.set_cell_item(Vector3i(x, -1, z), 0)
	add_child(grid)
	var player := add_player(Vector3(1, 0.1, 1))
	await ticks(20)
	player.wanted = Vector3(0, 0, -5)
	for i in 288:
		await ticks(1)
		check_at(player.get_real_velocity(), player.wanted, 0.05, "the velocity over the cells")
	player.wanted = Vector3.ZERO
	grid.set_cell_item(grid.local_to_map(player.position + Vector3.DOWN), 1)
	await ticks(30)
	check_near(player.position.y, -0.5, 0.005, "the height on the replaced cell")


func test_a_server_body_and_its_changes() -> void:
	add_floor(-3)
	var shape := PhysicsServer3D.box_shape_create()
	PhysicsServer3D.shape_set_data(shape, Vector3(2, 1, 2))
	var body := PhysicsServer3D.body_create()
	PhysicsServer3D.body_set_mode(body, PhysicsServer3D.BODY_MODE_STATIC)
	PhysicsServer3D.body_add_shape(body, shape)
	PhysicsServer3D.body_set_space(body, get_world_3d().space)
	var walker := add_walker(Vector3(0, 1.2, 0))
	await ticks(30)
	check_near(walker.position.y, 1, 0.005, "the height on a server body")
	PhysicsServer3D.shape_set_data(shape, Vector3(2, 0.5, 2))
	await ticks(40)
	check_near(walker.position.y, 0.5, 0.005, "the height once it has shrunk")
	PhysicsServer3D.body_set_shape_disabled(body, 0, true)
	await ticks(70)
	check_near(walker.position.y, -3, 0.005, "the height once it is disabled")
	PhysicsServer3D.body_set_shape_disabled(body, 0, false)
	await ticks(10)
	walker.teleport(Vector3(0, 1, 0))
	await ticks(30)
	check_near(walker.position.y, 0.5, 0.005, "the height once it is enabled")
	PhysicsServer3D.free_rid(body)
	PhysicsServer3D.free_rid(shape)
	await ticks(1)
	check(not walker.is_on_floor(), "the walker falls once it is freed")


func test_a_mesh_blocks_from_behind_however_it_is_reached() -> void:
	var sheet := add_body(StaticBody3D.new(), square(3, 0), Vector3(100, 1, 0))
	sheet.rotation.x = PI
	add_floor(0, 400)
	var walker := add_walker()
	await ticks(200)
	walker.teleport(Vector3(100, 3, 0))
	await ticks(60)
	check_near(walker.position.y, 1, 0.005, "the height on the mesh's back")


func test_layers_and_masks() -> void:
	add_floor().collision_layer = 3
	var deck := add_floor(1)
	deck.collision_layer = 4
	var walker := add_walker(Vector3(0, 1.1, 0))
	walker.collision_mask = 6
	await ticks(20)
	check_near(walker.position.y, 1, 0.005, "the height with the deck in the mask")
	deck.collision_layer = 8
	await ticks(40)
	check_near(walker.position.y, 0, 0.005, "the height once the deck has changed its layer")
	walker.collision_mask = 16
	await ticks(2)
	check(not walker.is_on_floor(), "the walker falls once its mask has changed")


func test_a_far_level() -> void:
	var far := Vector3(5000, 0, -5000)
	add_box(Vector3(40, 1, 40), far + Vector3(0, -0.5, 0))
	var player := add_player(far)
	player.wanted = Vector3(0.01, 0, 0)
	await ticks(300)
	check_at(player.position - far, Vector3(0.05, 0, 0), 0.003, "a slow walk 7 km out")


func test_two_worlds_are_apart() -> void:
	add_floor()
	var viewport := SubViewport.new()
	viewport.own_world_3d = true
	add_child(viewport)
	add_floor(-1).reparent(viewport)
	var here := add_walker()
	var there := add_walker()
	await ticks(2)
	there.reparent(viewport)
	await ticks(60)
	check_near(here.position.y, 0, 0.005, "the height in the main world")
	check_near(there.position.y, -1, 0.005, "the height in the viewport's world")
