extends "res://case.gd"
## TreadCharacter3D keeps to the ways in which games use a CharacterBody3D.


func test_up_direction_and_gravity_in_every_tick() -> void:
	add_box(Vector3(1, 20, 20), Vector3(-0.5, 0, 0))
	var player := add_player(Vector3(0.5, 0, 0))
	player.set_physics_process(false)
	player.rotation.z = -PI / 2
	player.up_direction = Vector3.RIGHT
	for i in 60:
		player.velocity = Vector3(player.velocity.x - 9.8 * DT, 2, 0)
		player.move_and_slide(DT)
	check(player.is_on_floor(), "the wall is the floor")
	check_at(player.position, Vector3(0, 2, 0), 0.005, "the place on the wall")
	check_at(player.velocity, Vector3(0, 2, 0), 1e-4, "the velocity")


func test_slide_collisions_by_either_type() -> void:
	var ground := add_floor()
	var wall := add_box(Vector3(8, 4, 1), Vector3(0, 2, -2))
	var player := add_player()
	player.wanted = Vector3(1, 0, -5)
	await ticks(30)
	check(player.get_slide_collision_count() == 2, "there are two contacts")
	var first := player.get_slide_collision(0)
	var last := player.get_last_slide_collision()
	check(first.get_collider() == ground and last.get_collider() == wall, "the colliders")
	check_at(last.get_normal(), Vector3.BACK, 1e-3, "the normal")
	check_near(last.get_position().z, -1.5, 0.005, "the contact's place")
	check_near(last.get_speed(), 5, 0.01, "the closing speed")
	var typed: Array[KinematicCollision3D] = [first, last]
	check(typed[0].get_collider() == ground, "the floor, as a KinematicCollision3D")
	check(typed[1].get_collider() == wall, "the wall, as a KinematicCollision3D")
	check_at(typed[1].get_normal(), Vector3.BACK, 0.01, "the normal, as a KinematicCollision3D")
	check(typed[1].get_collider_shape() == shape_node_of(wall), "the collider's shape")


func test_the_origin_may_be_anywhere() -> void:
	add_floor()
	var player := add_player(Vector3(0, 3, 0))
	shape_node_of(player).position = Vector3(0.2, -0.5, 0)
	player.scale = Vector3.ONE * 0.5
	player.rotation.y = 1
	await ticks(60)
	check_at(player.position, Vector3(0, 0.7, 0), 0.005, "the origin above the capsule")
	check_at(player.scale, Vector3.ONE * 0.5, 1e-5, "the scale")


func test_a_script_crouches_by_resizing_its_shape() -> void:
	add_floor()
	add_box(Vector3(4, 1, 2), Vector3(0, 1.8, -3))
	var player := add_player()
	var capsule: CapsuleShape3D = shape_node_of(player).shape
	player.wanted = Vector3(0, 0, -3)
	await ticks(60)
	check_near(player.position.z, -1.6, 0.02, "the standing stop at the beam")
	for i in 80:
		capsule.height = move_toward(capsule.height, 1.0 if i < 70 else 1.8, 0.08)
		await ticks(1)
		check(player.is_on_floor(), "on the floor while the capsule changes")
	check(player.position.z < -4.4, "the crouching player passes under the beam")
	check_near(player.position.y, 0, 0.005, "the height once standing again")


func test_a_script_that_tilts_or_lifts_its_body_stays_on_the_floor() -> void:
	add_floor()
	var player := add_player()
	shape_node_of(player).shape = SphereShape3D.new()
	player.rotation.x = 0.4
	await ticks(30)
	player.rotation.x = 0
	await ticks(1)
	check(player.is_on_floor(), "on the floor once upright")
	check_near(player.position.y, -0.4, 0.005, "the height once upright")
	player.position.y += 0.08
	await ticks(1)
	check_near(player.position.y, -0.4, 0.005, "the height after a lift within the snap")
	player.position.y += 0.08
	player.jumps = true
	await ticks(1)
	check_near(player.position.y, -0.32 + 4.5 * DT, 0.005, "the height after a lift and a jump")
	await ticks(70)
	player.position.y += 0.2
	await ticks(1)
	check(not player.is_on_floor(), "in the air after a lift beyond the snap")


func test_a_shape_that_is_no_capsule_is_fitted_with_a_warning() -> void:
	add_floor()
	var player := add_player(Vector3(0, 1, 0))
	shape_node_of(player).shape = box_shape(Vector3(0.6, 1, 0.6))
	await ticks(40)
	check_logged("not an upright capsule")
	check_near(player.position.y, -0.4, 0.005, "the height of a box")


func test_a_disabled_shape_passes_through_walls() -> void:
	add_box(Vector3(8, 8, 1), Vector3(0, 0, -2))
	var player := add_player()
	shape_node_of(player).disabled = true
	player.wanted = Vector3(0, 0, -10)
	await ticks(30)
	check_near(player.position.z, -5, 0.01, "the place beyond the wall")


func test_axis_locks_floating_and_floor_snap() -> void:
	add_floor()
	var player := add_player()
	player.axis_lock_linear_z = true
	player.wanted = Vector3(1, 0, 1)
	await ticks(60)
	check_at(player.position, Vector3(1, 0, 0), 0.005, "the place with Z locked")
	player.set_physics_process(false)
	player.position.y = 0.08
	player.apply_floor_snap()
	check(player.is_on_floor() and player.position.y < 0.005, "the snap reaches the floor")
	player.motion_mode = CharacterBody3D.MOTION_MODE_FLOATING
	player.set_physics_process(true)
	await ticks(10)
	check(player.is_on_wall_only(), "a floating body has no floor")


func test_a_script_that_still_extends_godots_class_is_warned_of() -> void:
	var script := GDScript.new()
	script.source_code = "extends CharacterBody3D"
	script.reload()
	var character := TreadCharacter3D.new()
	character.set_script(script)
	add_body(character, CapsuleShape3D.new(), Vector3.ZERO)
	await ticks(2)
	check_logged('"extends TreadCharacter3D"')


func test_the_first_question_about_a_wall_is_answered_too() -> void:
	add_floor()
	add_box(Vector3(8, 4, 1), Vector3(0, 2, -2))
	var players: Array[Player] = [add_player(), add_player(Vector3(2, 0, 0))]
	for player in players:
		player.wanted = Vector3(0, 0, -5)
	await ticks(30)
	check(players[0].is_on_wall(), "the wall")
	check(players[1].get_slide_collision_count() == 2, "the contacts")
	players[0].set_physics_process(false)
	players[0].position.y = 20
	check(not players[0].move_and_slide(), "a move through the air touches nothing")


func test_a_variable_of_godots_type_knows_the_floor() -> void:
	add_floor()
	var player := add_player()
	var typed: CharacterBody3D = player
	player.wanted = Vector3(1, 0, 0)
	for i in 240:
		player.jumps = i % 80 == 10
		await ticks(1)
		check(typed.is_on_floor() == player.is_on_floor(), "the answers agree in tick %d" % i)
	check_at(player.position, Vector3(4, 0, 0), 0.005, "the place")


func test_a_move_through_a_variable_of_godots_type_is_warned_of() -> void:
	var typed: CharacterBody3D = add_player()
	typed.set_physics_process(false)
	typed.velocity = Vector3.ONE
	for i in 5:
		await get_tree().physics_frame
		typed.move_and_slide()
	check_logged("Godot's own move_and_slide() is moving this node")


func test_a_script_walks_round_a_planet_with_its_origin_at_its_centre() -> void:
	var planet := SphereShape3D.new()
	planet.radius = 5
	add_body(StaticBody3D.new(), planet, Vector3.ZERO)
	var player := add_player(Vector3(0, 5.9, 0))
	shape_node_of(player).position = Vector3.ZERO
	player.set_physics_process(false)
	var lowest := 0.0
	for i in 400:
		await get_tree().physics_frame
		var up := player.position.normalized()
		player.up_direction = up
		player.basis = Basis(Vector3.RIGHT, up, Vector3.RIGHT.cross(up))
		player.velocity = -player.basis.z * 4 - up * 0.2
		player.move_and_slide()
		check(player.is_on_floor(), "on the planet at %v" % player.position)
		lowest = minf(lowest, player.position.y)
	check_near(lowest, -5.9, 0.01, "the lowest point")


func test_moves_in_idle_frames_ride_once_a_tick() -> void:
	var deck := add_platform(Vector3(40, 1, 40), Vector3(0, -0.5, 0))
	Engine.physics_ticks_per_second = 20
	get_tree().physics_frame.connect(func() -> void: deck.position.x += 0.1 * int(is_inside_tree()))
	var player := add_player()
	player.set_physics_process(false)
	var spot := Vector3.ZERO
	for i in 130:
		await ticks(1)
		player.velocity = Vector3(0, -1, -2)
		player.move_and_slide()
		spot = player.position - deck.position if i == 9 else spot
	check_at(player.position - deck.position - spot, Vector3(0, 0, -4), 0.005, "the walk")
	Engine.physics_ticks_per_second = 60
