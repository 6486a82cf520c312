extends "res://case.gd"
## TreadCamera3D, and the models that Tread places.


func add_camera(parent: Node, mode := TreadCamera3D.MODE_FIRST_PERSON) -> TreadCamera3D:
	var camera := TreadCamera3D.new()
	camera.mode = mode
	parent.add_child(camera)
	return camera


func test_the_mouse_turns_the_view_and_the_walker() -> void:
	add_floor()
	var walker := add_walker()
	walker.rotation.y = 1
	var camera := add_camera(walker)
	await ticks(3)
	check_near(camera.global_rotation.y, 1, 1e-5, "the first yaw")
	check_between(camera.global_position.y, 1.55, 1.75, "the eyes' height")
	camera.turn(Vector2(100, -100000))
	await ticks(2)
	check_at(camera.global_rotation, Vector3(deg_to_rad(89), 0.8, 0), 1e-3, "the view")
	check_near(walker.rotation.y, 0.8, 1e-5, "the walker's yaw")
	walker.look_yaw = -2
	await ticks(2)
	check_near(camera.look_yaw, -2, 1e-9, "the yaw once the game has turned the walker")


func test_first_person_turns_a_character() -> void:
	add_floor()
	var player := add_player()
	var camera := add_camera(player)
	var footsteps := record(camera.footstep)
	camera.steer(Vector2(-1, 0), 0.1)
	player.wanted = Vector3(0, 0, -4)
	await ticks(120)
	check(player.rotation.y > 0.1, "the stick turned the character left")
	check_near(camera.global_rotation.y, player.rotation.y, 1e-4, "the view's yaw")
	check_near(footsteps.size(), 10, 1, "the number of footsteps in 8 m")


func test_the_follow_camera_keeps_out_of_a_wall() -> void:
	add_floor()
	add_box(Vector3(40, 20, 1), Vector3(0, 5, 3))
	var walker := add_walker()
	var camera := add_camera(self, TreadCamera3D.MODE_FOLLOW)
	camera.target = walker
	await ticks(2)
	var farthest := 0.0
	for i in 120:
		camera.look_yaw += 4 * PI * DT
		await ticks(1)
		check(camera.global_position.z <= 2.301, "the camera is at %v" % camera.global_position)
		farthest = maxf(farthest, flat_speed(camera.global_position))
	check(farthest > 2.6, "the camera backs out to %f" % farthest)
	walker.free()
	await ticks(2)


func test_a_model_keeps_its_own_transform_and_is_given_back() -> void:
	add_floor()
	var player := add_player(Vector3(0, 1, 0))
	shape_node_of(player).position = Vector3.ZERO
	var model := Node3D.new()
	var own := Transform3D(Basis(Vector3.UP, PI).scaled(Vector3.ONE * 2), Vector3(0, -0.9, 0))
	model.transform = own
	player.add_child(model)
	player.tread_model = model
	player.position.x = 5
	player.rotation.y = 1
	await ticks(60)
	check(model.global_transform.is_equal_approx(player.transform * own), "the model at rest")
	player.tread_model = null
	await ticks(2)
	check(model.transform.is_equal_approx(own) and not model.top_level, "the model is given back")


func test_the_view_and_the_model_are_smooth_between_ticks() -> void:
	add_floor()
	add_stairs()
	Engine.physics_ticks_per_second = 25
	for interpolates: bool in [false, true]:
		get_tree().physics_interpolation = interpolates
		var walker := add_walker(Vector3(0, 0, 2))
		walker.tuning.walk_speed = 1.25
		walker.model = Node3D.new()
		walker.add_child(walker.model)
		var camera := add_camera(walker)
		camera.tuning = TreadCameraTuning.new()
		camera.tuning.bob_height = 0
		camera.tuning.bob_sway = 0
		walker.input_move = Vector2.UP
		await ticks(120)
		for i in 240:
			var before: Array[Vector3] = [camera.global_position, walker.model.global_position]
			await ticks(1)
			for moved: Vector3 in [
				camera.global_position - before[0], walker.model.global_position - before[1]
			]:
				check_near(moved.z, -1.25 * DT, 0.0125 * DT, "a frame's move")
				check_between(moved.y, -1e-4, 0.04, "a frame's rise")
		check(walker.position.y > 1.7, "the walker went up the stairs")
		walker.free()
	get_tree().physics_interpolation = false
	Engine.physics_ticks_per_second = 60
