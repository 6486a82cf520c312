extends "res://case.gd"
## The mirror follows what a game does to its bodies.


## Checks that a walker on a deck starts to fall in the tick after `remove(deck)`.
func check_falls(remove: Callable, what: String) -> void:
	var deck := add_floor()
	var walker := add_walker()
	await ticks(10)
	check(walker.is_on_floor(), "the walker stands before " + what)
	remove.call(deck, walker)
	await ticks(1)
	check(not walker.is_on_floor(), "the walker falls after " + what)
	walker.free()
	if is_instance_valid(deck):
		deck.free()


func test_each_way_to_take_the_floor_away() -> void:
	var ways: Dictionary[String, Callable] = {
		"freeing": func(deck: Node, _walker: Node) -> void: deck.free(),
		"leaving the tree": func(deck: Node, _walker: Node) -> void: remove_child(deck),
		"freeing the shape": func(deck: Node, _walker: Node) -> void: shape_node_of(deck).free(),
		"disabling": func(deck: Node, _walker: Node) -> void: shape_node_of(deck).disabled = true,
		"no shape": func(deck: Node, _walker: Node) -> void: shape_node_of(deck).shape = null,
		"a teleport": func(deck: Node3D, _walker: Node) -> void: deck.position.x = 500,
		"moving the shape":
		func(deck: Node, _walker: Node) -> void: shape_node_of(deck).position.y = -5,
		"stopping":
		func(deck: Node, _walker: Node) -> void: deck.process_mode = Node.PROCESS_MODE_DISABLED,
		"an exception":
		func(deck: Node, walker: PhysicsBody3D) -> void: walker.add_collision_exception_with(deck),
	}
	for what in ways:
		await check_falls(ways[what], what)


func test_a_shared_shape_is_resized() -> void:
	var shape := box_shape(Vector3(4, 2, 4))
	add_body(StaticBody3D.new(), shape, Vector3.ZERO)
	add_body(StaticBody3D.new(), shape, Vector3(50, 0, 0))
	var walkers: Array[TreadWalker3D] = [add_walker(Vector3.UP), add_walker(Vector3(50, 1, 0))]
	await ticks(5)
	shape.size.y = 1
	await ticks(30)
	for walker in walkers:
		check_near(walker.position.y, 0.5, 0.005, "the height on the resized box")


func test_a_mesh_changes_while_nobody_is_near() -> void:
	add_floor(0, 400)
	var shape := BoxMesh.new().create_trimesh_shape()
	var body := add_body(StaticBody3D.new(), shape, Vector3(100, 0, 0))
	var walker := add_walker()
	await ticks(200)
	var tall := BoxMesh.new()
	tall.size.y = 3
	shape.set_faces(tall.get_faces())
	body.position.x = -100
	walker.teleport(Vector3(-100, 2, 0))
	await ticks(30)
	check_near(walker.position.y, 1.5, 0.005, "the height on the changed mesh")
	walker.teleport(Vector3(100, 1, 0))
	await ticks(40)
	check_near(walker.position.y, 0, 0.005, "the height where the mesh was")


func test_a_new_wall_blocks_and_a_forgotten_one_blocks_again() -> void:
	add_floor()
	var player := add_player()
	await ticks(5)
	add_box(Vector3(4, 4, 1), Vector3(0, 2, -1.5))
	for visit in 2:
		player.position = Vector3.ZERO
		player.wanted = Vector3(0, 0, -8)
		await ticks(20)
		check_near(player.position.z, -0.6, 0.01, "the stop at the wall")
		player.position = Vector3(80, 0, 0)
		await ticks(200)


func test_an_exception_on_the_other_body_and_a_freed_exception() -> void:
	add_floor()
	var door := add_platform(Vector3(8, 4, 0.2), Vector3(0, 2, -2))
	var allowed := add_player()
	var barred := add_player(Vector3(2, 0, 0))
	door.add_collision_exception_with(allowed)
	for player: Player in [allowed, barred]:
		player.wanted = Vector3(0, 0, -5)
	await ticks(60)
	check_near(allowed.position.z, -5, 0.01, "the excepted player's place")
	check_near(barred.position.z, -1.5, 0.01, "the other player's place")
	allowed.free()
	await ticks(5)


func test_a_crowd_of_bodies_is_followed_in_turns() -> void:
	var tiles: Array[StaticBody3D] = []
	for x in 30:
		for z in 30:
			tiles.append(add_box(Vector3(0.1, 1, 0.1), Vector3(x * 0.1, -0.5, z * 0.1)))
	var walker := add_walker(Vector3(1.5, 0, 1.5))
	await ticks(10)
	check(walker.is_on_floor(), "the walker stands on 900 bodies")
	for tile in tiles:
		shape_node_of(tile).disabled = true
	await ticks(6)
	check(not walker.is_on_floor(), "the walker falls once they are disabled")


func test_random_edits_leave_the_walker_on_what_godots_ray_finds() -> void:
	var random := RandomNumberGenerator.new()
	random.seed = 2
	add_floor()
	var walker := add_walker()
	var decks: Array[StaticBody3D] = []
	for edit in 60:
		var size := Vector3(4, random.randf_range(0.2, 1), 4)
		if decks.size() < 3:
			decks.append(add_box(size, Vector3.ZERO))
		var deck := decks[random.randi() % decks.size()]
		var node := shape_node_of(deck)
		match random.randi() % 6:
			0:
				decks.erase(deck)
				deck.free()
			1:
				node.disabled = not node.disabled
			2:
				node.shape = box_shape(size)
			3:
				node.shape.set(&"size", size)
			4:
				deck.position.y = random.randf_range(-0.4, 0.4)
			5:
				deck.scale = Vector3.ONE * random.randf_range(0.5, 1.2)
		walker.teleport(Vector3(0, 1.1, 0))
		await ticks(32)
		var hit := ground_under(Vector3(0, 2, 0), walker)
		check_at(walker.position, hit, 0.005, "the walker after edit %d" % edit)
