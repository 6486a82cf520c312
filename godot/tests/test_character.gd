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


func test_a_crowd_passes_a_door_and_follows_changes_in_turns() -> void:
	add_floor()
	for side: float in [-1, 1]:
		add_box(Vector3(40, 3, 0.4), Vector3(21.2 * side, 1.5, -3))
	var crowd: Array[Player] = []
	for i in 48:
		crowd.append(add_player(Vector3(i % 8 - 3.5, 0, floorf(i / 8.0))))
	for tick in 80:
		for player in crowd:
			var goal := Vector3(0, 0, -4 if player.position.z > -3.5 else -90)
			player.wanted = player.position.direction_to(goal) * 3
		await ticks(10)
	for player in crowd:
		check(player.position.z < -4, "%s is through the door" % player.name)
		for other in crowd:
			check(other == player or other.position.distance_to(player.position) > 0.7, "apart")
	var tile := add_box(Vector3(2, 1, 2), Vector3(50, 9.5, 0))
	crowd[1].position = Vector3(50, 10, 0)
	crowd[1].wanted = Vector3.ZERO
	for i in 900:
		add_box(Vector3.ONE * 0.01, Vector3(50, 9, 0))
	await ticks(60)
	shape_node_of(tile).disabled = true
	shape_node_of(crowd[0]).disabled = true
	await ticks(7)
	check(not crowd[0].is_on_floor(), "a disabled capsule is seen within six ticks")
	check(not crowd[1].is_on_floor(), "so is a disabled floor, among 900 other bodies")
