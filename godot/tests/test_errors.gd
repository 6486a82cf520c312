extends "res://case.gd"
## A wrong value or a wrong setup gives one line in Godot's log, and the game goes on.


func test_wrong_tunings() -> void:
	add_floor()
	var walker := add_walker()
	walker.tuning.radius = -1
	check_logged("walker.radius must be from")
	walker.tuning.walk_speed = NAN
	check_logged("walker.walk_speed must be from")
	walker.tuning.preset = "racing"
	check_logged("there is no preset 'racing'")
	walker.set(&"tuning", TreadCarTuning.new())
	check_logged("must be a TreadWalkerTuning")
	await ticks(2)
	walker.tuning.height = 0.5
	await ticks(5)
	check_logged("at least twice walker.radius")
	walker.tuning.height = 1.8
	walker.input_move = Vector2.UP
	await ticks(10)
	check_near(walker.velocity.z, -5, 1e-4, "the speed once the tuning is right")


func test_wrong_input() -> void:
	add_floor()
	var walker := add_walker()
	var player := add_player(Vector3(5, 0, 0))
	await ticks(2)
	walker.input_move = Vector2(NAN, 0)
	await ticks(3)
	check_logged("finite")
	walker.input_move = Vector2.ZERO
	walker.state = PackedByteArray([1, 2, 3])
	check_logged("TreadWalker3D")
	walker.command = walker.state
	check_logged("TreadWalker3D")
	walker.step(5)
	check_logged("dt")
	walker.teleport(Vector3.INF)
	check_logged("finite position")
	walker.attach_rope(Vector3.ZERO, 1e9)
	check_logged("a rope needs")
	player.wanted = Vector3(INF, 0, 0)
	await ticks(3)
	check_logged("the velocity must be finite")
	check(player.get_slide_collision(9) == null, "there is no tenth contact")
	check_logged("slide_idx")
	check(walker.position.length() < 0.005 and player.position.x == 5, "neither has moved")


func test_calls_outside_the_tree() -> void:
	var player := Player.new()
	player.move_and_slide()
	check_logged("move_and_slide() works only")
	check(not player.is_on_floor() and player.tread_state.is_empty(), "it has no state")
	player.free()
	var car := TreadCar3D.new()
	car.respawn()
	check_logged("respawn() works only")
	car.free()


func test_wrong_setups_are_warned_of() -> void:
	add_floor()
	add_shape(add_walker(), CapsuleShape3D.new())
	add_walker(Vector3(5, 0, 0)).scale = Vector3.ONE * 2
	add_walker(Vector3(10, 0, 0)).collision_mask = 0
	add_walker(Vector3(15, 0, 0)).model = self
	add_child(TreadCamera3D.new())
	add_child(TreadXRBody3D.new())
	await ticks(3)
	for words: String in [
		"Remove the CollisionShape3D",
		"This node is scaled",
		"The collision mask is empty",
		"must be under this node",
		"nothing to watch",
		"under an XROrigin3D",
	]:
		check_logged(words)


func test_a_body_inside_a_solid() -> void:
	add_box(Vector3(10, 10, 10), Vector3.ZERO)
	var walker := add_walker()
	add_player(Vector3(2, 0, 0))
	await ticks(5)
	check_logged("TreadWalker3D")
	walker.teleport(Vector3(0, 5, 0))
	await ticks(2)
	check(walker.is_on_floor(), "the walker starts once it has room")


func test_every_property_of_every_class_may_be_read_and_written_back() -> void:
	for type in ClassDB.get_class_list():
		if type.begins_with("Tread") and ClassDB.can_instantiate(type):
			var object: Object = ClassDB.instantiate(type)
			for property in ClassDB.class_get_property_list(type, true):
				var property_name: StringName = property["name"]
				var value: Variant = object.get(property_name)
				if ClassDB.class_get_property_setter(type, property_name) != &"":
					object.set(property_name, value)
					check(object.get(property_name) == value, "%s.%s" % [type, property_name])
			if object is Node:
				object.free()


func add_anything(random: RandomNumberGenerator) -> Node3D:
	var at := Vector3(random.randf_range(-6, 6), 2, random.randf_range(-6, 6))
	var kind := random.randi() % 8
	if kind < 3:
		var type: StringName = [&"TreadWalker3D", &"TreadHover3D", &"TreadCar3D"][kind]
		var node: Node3D = ClassDB.instantiate(type)
		var camera := TreadCamera3D.new()
		var model := Node3D.new()
		camera.mode = random.randi() % 6
		node.add_child(camera)
		node.add_child(model)
		node.set(&"model", model)
		node.set(&"input_move", Vector2.UP)
		node.set(&"input_grab", true)
		node.set(&"ai_enabled", true)
		node.position = at
		add_child(node)
		return node
	var makers: Array[Callable] = [
		add_player.bind(at),
		add_crate.bind(5, at),
		add_area.bind(&"water", Vector3.ONE * 3, at),
		add_platform.bind(Vector3.ONE, at),
		func() -> Node:
			return add_body(StaticBody3D.new(), BoxMesh.new().create_trimesh_shape(), at),
	]
	return makers[kind - 3].call()


func test_nodes_come_and_go_at_random() -> void:
	add_floor()
	var random := RandomNumberGenerator.new()
	random.seed = 5
	var nodes: Array[Node3D] = []
	for round_number in 400:
		nodes.append(add_anything(random))
		var node := nodes[random.randi() % nodes.size()]
		var choice := random.randi() % 5
		if choice == 0 and node.get_child_count() > 0:
			node.get_child(-1).free()
		elif choice == 1:
			remove_child(node)
			add_child(node)
		elif choice == 2 and node is PhysicsBody3D and nodes[0] is PhysicsBody3D:
			(node as PhysicsBody3D).add_collision_exception_with(nodes[0])
		await ticks(2)
		if nodes.size() > 20:
			nodes.erase(node)
			node.free()
	for node in nodes:
		check(node.position.is_finite(), "%s is somewhere" % node.get_class())
	# A node that is dropped inside another has no room, and says so.
	logged.lines = logged.lines.filter(func(line: String) -> bool: return not "not fit" in line)


func test_time_may_stop() -> void:
	add_floor()
	var walker := add_walker()
	var player := add_player(Vector3(3, 0, 0))
	walker.add_child(TreadCamera3D.new())
	walker.input_move = Vector2.UP
	player.wanted = Vector3.FORWARD
	await ticks(10)
	Engine.time_scale = 0
	await ticks(1)
	var places: Array[Vector3] = [walker.position, player.position]
	await ticks(10)
	check(places == [walker.position, player.position], "nothing moves")
	Engine.time_scale = 0.5
	await ticks(61)
	check_near(walker.position.z - places[0].z, -2.5, 0.05, "a second at half speed")
	Engine.time_scale = 1
