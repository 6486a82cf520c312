extends "res://case.gd"
## TreadCharacter3D, under a script that was written for CharacterBody3D.


func test_stairs_up_and_down_at_any_speed() -> void:
	add_floor()
	add_stairs()
	var player := add_player()
	for speed: float in [1, 5, 8]:
		for way: float in [-1, 1]:
			player.wanted = Vector3(0, 0, way * speed)
			for i in roundi(360 / speed):
				await ticks(1)
				check(player.is_on_floor_only(), "only on the floor at %v" % player.position)
			check_near(player.position.y, 0.9 - 0.9 * way, 0.005, "the height after the stairs")
			check_near(player.position.z, -3 + 3 * way, 0.3, "the place after the stairs")


func test_godots_own_code_sticks_on_those_stairs() -> void:
	add_floor()
	add_stairs()
	var player := add_player()
	player.tread_enabled = false
	player.wanted = Vector3(0, 0, -1)
	await ticks(300)
	check(player.position.y < 0.5 and player.is_on_wall(), "Godot's code stops at the stairs")
	player.tread_enabled = true
	await ticks(300)
	check_near(player.position.y, 1.8, 0.005, "the height once Tread has taken over")


func test_the_step_limit() -> void:
	add_floor()
	for height: float in [0.34, 0.37]:
		var step := add_box(Vector3(4, height, 8), Vector3(0, height / 2, -5))
		var player := add_player()
		player.wanted = Vector3(0, 0, -3)
		await ticks(60)
		check_near(player.position.y, height if height < 0.35 else 0.0, 0.005, "the height")
		player.free()
		step.free()


func test_a_wall_of_boxes_does_not_snag() -> void:
	add_floor()
	for i in 20:
		add_box(Vector3(1, 3, 1), Vector3(0.91, 1.5, -i))
	var player := add_player()
	player.wanted = Vector3.FORWARD.rotated(Vector3.UP, deg_to_rad(-20)) * 5
	await ticks(5)
	for i in 120:
		await ticks(1)
		check_near(player.get_real_velocity().z, -4.698, 0.047, "the speed along the wall")
	check(player.is_on_wall() and player.is_on_floor(), "on the wall and the floor")
	check_at(player.get_wall_normal(), Vector3.LEFT, 1e-3, "the wall's normal")
	check_at(player.velocity, Vector3(0, 0, -4.698), 0.01, "the clipped velocity")
	player.wanted = Vector3.ZERO
	await ticks(1)
	check(player.is_on_floor_only(), "a wall that is not pushed on does not count")


func test_a_jump_and_a_ceiling() -> void:
	add_floor()
	add_box(Vector3(4, 1, 4), Vector3(0, 2.8, 0))
	var player := add_player()
	await ticks(3)
	player.jumps = true
	await ticks(1)
	check(not player.is_on_floor(), "the jump leaves the floor")
	check_at(player.get_floor_normal(), Vector3.ZERO, 0, "the floor's normal in the air")
	var hits := 0
	for i in 50:
		await ticks(1)
		if player.is_on_ceiling_only():
			hits += 1
			check(player.velocity.y <= 0, "the ceiling ends the rise")
	check(hits == 1, "the ceiling was hit %d times" % hits)
	check(player.is_on_floor() and player.velocity == Vector3.ZERO, "the player lands at rest")


func test_floor_max_angle() -> void:
	var slope := add_floor()
	slope.rotation.z = deg_to_rad(40)
	var player := add_player(Vector3(0, 0.4, 0))
	await ticks(30)
	var rest := player.position
	await ticks(60)
	check_at(player.position, rest, 0, "a player at rest on a slope")
	check_near(player.get_floor_angle(), deg_to_rad(40), 1e-3, "the floor's angle")
	player.floor_max_angle = deg_to_rad(30)
	await ticks(60)
	check(player.is_on_wall_only() and player.position.y < rest.y - 1, "too steep to stand on")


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


func test_characters_block_each_other_and_areas_see_them() -> void:
	add_floor()
	var idle := add_player(Vector3(0, 0, -3))
	idle.set_physics_process(false)
	var entries := record(add_area(&"", Vector3.ONE, Vector3(0, 1, -1.5)).body_entered)
	var player := add_player()
	player.wanted = Vector3(0, 0, -3)
	await ticks(50)
	check_between(player.position.distance_to(idle.position), 0.73, 0.85, "the gap")
	check(player.get_last_slide_collision().get_collider() == idle, "the other is the collider")
	check(entries == [[player]], "the area saw the player")
	idle.collision_layer = 0
	await ticks(40)
	check(player.position.z < -4, "a character on no layer is passed")


func test_a_script_that_still_extends_godots_class_is_warned_of() -> void:
	var script := GDScript.new()
	script.source_code = "extends CharacterBody3D"
	script.reload()
	var character := TreadCharacter3D.new()
	character.set_script(script)
	add_body(character, CapsuleShape3D.new(), Vector3.ZERO)
	await ticks(2)
	check_logged('"extends TreadCharacter3D"')
