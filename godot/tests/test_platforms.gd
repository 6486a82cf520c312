extends "res://case.gd"
## Moving bodies carry and push Tread's nodes, and those nodes push rigid bodies.


func test_a_turntable_does_not_let_its_riders_drift() -> void:
	var disc := CylinderShape3D.new()
	disc.radius = 5
	var table := add_body(AnimatableBody3D.new(), disc, Vector3(0, -1, 0))
	animate(func(time: float) -> void: table.rotation.y = time)
	var player := add_player(Vector3(3, 0, 0))
	var walker := add_walker(Vector3(-3, 0, 0))
	await ticks(5)
	var riders: Array[TreadBody3D] = [player, walker]
	var spots: Array[Vector3] = [table.to_local(player.position), table.to_local(walker.position)]
	await ticks(1200)
	for i in 2:
		check_at(table.to_local(riders[i].position), spots[i], 0.01, "the spot on the table")
		check_near(riders[i].get_platform_velocity().length(), 3, 0.02, "the platform's speed")
		check_near(riders[i].get_platform_angular_velocity().y, 1, 0.01, "the platform's spin")


func test_a_deck_that_reverses_and_bobs_carries_without_lag() -> void:
	for syncs: bool in [true, false]:
		var deck := add_platform(Vector3(4, 0.1, 4), Vector3(0, -0.05, 0))
		deck.sync_to_physics = syncs
		var player := add_player()
		await ticks(3)
		for i in 180:
			await get_tree().physics_frame
			deck.position = Vector3(pingpong(i * 0.1, 6), sin(i * 0.1) - 0.05, 0)
			await ticks(1)
			check_at(player.position - deck.position, Vector3(0, 0.05, 0), 0.003, "the spot")
			check(player.is_on_floor(), "on the deck")
		player.free()
		deck.free()


func test_a_jump_on_a_deck_and_platform_on_leave() -> void:
	var deck := add_platform(Vector3(20, 1, 4), Vector3(0, -0.5, 0))
	animate(func(time: float) -> void: deck.position.x = 4 * time)
	var player := add_player()
	await ticks(10)
	var spot := player.position - deck.position
	player.jumps = true
	await ticks(70)
	check_at(player.position - deck.position, spot, 0.05, "the landing spot")
	player.platform_on_leave = CharacterBody3D.PLATFORM_ON_LEAVE_DO_NOTHING
	player.jumps = true
	await ticks(70)
	check_between(
		player.position.x - deck.position.x - spot.x, -4, -3.4, "the slip with DO_NOTHING"
	)
	player.platform_floor_layers = 2
	await ticks(1)
	spot = player.position
	await ticks(20)
	check_at(player.position, spot, 1e-3, "the place on a deck that is not to carry")


func test_a_jump_on_a_lift_takes_its_speed_as_platform_on_leave_says() -> void:
	# Each row is the lift's speed, platform_on_leave, and the speed that the jump takes from it.
	var rows: Array[Array] = [
		[3.0, CharacterBody3D.PLATFORM_ON_LEAVE_ADD_VELOCITY, 3.0],
		[-3.0, CharacterBody3D.PLATFORM_ON_LEAVE_ADD_VELOCITY, -3.0],
		[3.0, CharacterBody3D.PLATFORM_ON_LEAVE_ADD_UPWARD_VELOCITY, 3.0],
		[-3.0, CharacterBody3D.PLATFORM_ON_LEAVE_ADD_UPWARD_VELOCITY, 0.0],
		[3.0, CharacterBody3D.PLATFORM_ON_LEAVE_DO_NOTHING, 0.0],
	]
	for row in rows:
		var x := 10.0 * rows.find(row)
		var lift := add_platform(Vector3(4, 1, 4), Vector3(x, -0.5, 0))
		var player := add_player(Vector3(x, 0, 0))
		player.platform_on_leave = row[1]
		await ticks(5)
		animate(func(time: float) -> void: lift.position.y = row[0] * time - 0.5)
		await ticks(10)
		player.jumps = true
		await ticks(5)
		check_near(player.velocity.y, 4.5 + row[2] - 4 * 9.8 * DT, 0.01, "the speed for %s" % [row])


func test_a_landing_adds_only_inherited_speed_that_the_new_floor_lacks() -> void:
	# Each row is the speed of the deck that is left, of the one below, and the velocity on landing.
	for row: Vector3 in [Vector3(0, 6, 0), Vector3(4, 4, 0), Vector3(4, 0, 4), Vector3(4, -6, 4)]:
		var start := Vector3(0, -0.5, 10 * (row.x + row.y))
		var upper := add_platform(Vector3(40, 1, 4), start)
		var lower := add_platform(Vector3(80, 1, 4), start + Vector3.DOWN * 2)
		var player := add_player(start + Vector3(0, 0.5, 0))
		await ticks(5)
		animate(func(time: float) -> void: upper.position.x = row.x * time)
		animate(func(time: float) -> void: lower.position.x = row.y * time)
		await ticks(5)
		player.jumps = true
		await ticks(5)
		upper.collision_layer = 0
		for i in 120:
			if not player.is_on_floor():
				await ticks(1)
		check_near(player.position.y, -2, 0.005, "the height on the lower deck")
		check_near(player.velocity.x, row.z, 0.01, "the velocity for %v" % row)


func test_a_bounce_off_a_freed_enemy_takes_none_of_its_speed() -> void:
	add_floor()
	var enemy := add_body(CharacterBody3D.new(), box_shape(Vector3(20, 1, 2)), Vector3(0, 0.5, 0))
	var id := enemy.get_instance_id()
	animate(
		func(time: float) -> void:
			if is_instance_id_valid(id):
				(instance_from_id(id) as Node3D).position.x = 10 * time
	)
	var player := add_player(Vector3(0, 1.5, 0))
	for i in 30:
		if not player.is_on_floor():
			await ticks(1)
	check_near(player.get_platform_velocity().x, 10, 0.01, "the enemy's speed underfoot")
	# Some scripts tilt or nudge the body as it bounces.
	player.position.x += 0.01
	var landing := player.position.x
	enemy.free()
	player.jumps = true
	await ticks(90)
	check_at(player.position, Vector3(landing, 0, 0), 0.005, "the place after the bounce")


func test_a_script_that_nudges_its_body_in_every_tick_still_rides() -> void:
	var velocities: Array[Vector3] = [Vector3(3, 0, 0), Vector3(0, 3, 0), Vector3(0, -8, 0)]
	for velocity in velocities:
		var start := Vector3(0, -0.5, 20 * velocities.find(velocity))
		var deck := add_platform(Vector3(8, 1, 8), start)
		var player := add_player(start + Vector3(0, 0.5, 0))
		await ticks(5)
		animate(func(time: float) -> void: deck.position = start + velocity * time)
		await ticks(5)
		var spot := player.position - deck.position
		for i in 40:
			player.position.z += 0.01
			await ticks(1)
			check(player.is_on_floor(), "on the deck that moves at %v" % velocity)
		check_at(player.position - deck.position, spot + Vector3(0, 0, 0.4), 0.005, "the spot")


func test_conveyors_and_ice() -> void:
	var belt := add_floor()
	belt.rotation.y = 1
	belt.constant_linear_velocity = Vector3(2, 0, 0)
	var walker := add_walker()
	await ticks(30)
	check_at(walker.get_real_velocity(), Vector3(2, 0, 0), 0.01, "the velocity on the belt")
	belt.constant_linear_velocity = Vector3.ZERO
	belt.constant_angular_velocity = Vector3(0, 1, 0)
	await ticks(30)
	var expected := Vector3.UP.cross(walker.position)
	check_at(walker.get_real_velocity(), expected, 0.02, "the velocity on a spinning surface")
	belt.constant_angular_velocity = Vector3.ZERO
	belt.physics_material_override = PhysicsMaterial.new()
	belt.physics_material_override.friction = 0.1
	walker.input_move = Vector2.UP
	await ticks(150)
	var start := walker.position
	walker.input_move = Vector2.ZERO
	await ticks(120)
	check_near(walker.position.distance_to(start), 3.1, 0.1, "the stop on ice")


func test_a_wall_pushes_at_any_speed_and_crushes() -> void:
	add_floor(0, 600)
	for speed: float in [2, 120]:
		var wall := add_platform(Vector3(0.2, 4, 4), Vector3(-speed / 2 - 1, 2, 0))
		var walker := add_walker()
		await ticks(2)
		for i in 60:
			await get_tree().physics_frame
			wall.position.x += speed * DT
		await ticks(1)
		check_near(walker.position.x - wall.position.x, 0.5, 0.01, "the gap to the wall")
		var crushes := record(walker.crushed)
		var stop := add_box(Vector3(1, 4, 4), walker.position + Vector3(1, 2, 0))
		for i in 10:
			await get_tree().physics_frame
			wall.position.x += 0.03
		check(not crushes.is_empty() and walker.position.x < stop.position.x, "the crush")
		for node: Node in [wall, walker, stop]:
			node.free()


func test_light_crates_are_pushed_and_heavy_ones_are_not() -> void:
	add_floor()
	var crates: Array[RigidBody3D] = []
	for i in 4:
		crates.append(add_crate(150 if i % 2 == 0 else 2000, Vector3(5 * i, 0.5, -2)))
		if i < 2:
			add_player(Vector3(5 * i, 0, 0)).wanted = Vector3(0, 0, -3)
		else:
			add_walker(Vector3(5 * i, 0, 0)).input_move = Vector2(0, -0.6)
	await ticks(150)
	for crate in crates:
		if crate.mass < 1000:
			check_between(crate.position.z, -8, -3, "the light crate's place")
		else:
			check_near(crate.position.z, -2, 0.01, "the heavy crate's place")


func test_weight_tips_a_seesaw() -> void:
	add_floor()
	add_box(Vector3(0.2, 0.5, 2), Vector3(0, 0.25, 0))
	var plank := RigidBody3D.new()
	plank.mass = 30
	add_body(plank, box_shape(Vector3(6, 0.1, 1.5)), Vector3(0, 0.55, 0))
	var player := add_player(Vector3(2, 0.62, 0))
	await ticks(120)
	check_between(plank.rotation.z, -0.2, -0.12, "the plank's tilt")
	check(player.is_on_floor(), "the player stays on the plank")


func test_a_one_way_deck() -> void:
	add_floor()
	add_box(Vector3(4, 0.1, 4), Vector3(0, 0.75, 0)).add_to_group(&"one_way")
	var player := add_player()
	await ticks(5)
	check_near(player.position.y, 0, 0.005, "the height under the deck")
	player.jumps = true
	await ticks(60)
	check_near(player.position.y, 0.8, 0.005, "the height after a jump")
