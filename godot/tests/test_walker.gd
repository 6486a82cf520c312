extends "res://case.gd"
## TreadWalker3D: its input, its moves, its signals and its gravity.


func apex_of_jump(walker: TreadWalker3D) -> float:
	var apex := 0.0
	walker.input_jump = true
	for i in 90:
		await ticks(1)
		apex = maxf(apex, walker.position.y)
	walker.input_jump = false
	return apex


func test_walking_follows_the_stick_and_the_nodes_facing() -> void:
	add_floor()
	var walker := add_walker()
	walker.rotation.y = PI / 2
	walker.input_move = Vector2.UP
	await ticks(8)
	check_at(walker.velocity, Vector3(-5, 0, 0), 1e-4, "the velocity")
	walker.rotate_y(PI / 2)
	walker.input_sprint = true
	await ticks(30)
	check_at(walker.velocity, Vector3(0, 0, 8), 1e-3, "the velocity after the node was turned")
	walker.steer(Vector3(10, 3, 0))
	await ticks(30)
	check_at(walker.velocity, Vector3(8, 0, 0), 1e-3, "the steered velocity")


func test_a_jump_and_its_signals() -> void:
	add_floor()
	var walker := add_walker()
	var jumps := record(walker.jumped)
	var departures := record(walker.left_floor)
	var landings := record(walker.landed)
	await ticks(2)
	check_near(await apex_of_jump(walker), 1.033, 0.005, "the apex")
	check(jumps.size() == 1 and departures.size() == 1, "one jump")
	walker.teleport(Vector3(0, 5, 0))
	await ticks(70)
	var speed: float = landings.back()[0]
	check_near(speed, 9.9, 0.099, "the landing speed")
	walker.input_jump = true
	walker.input_jump = false
	await ticks(1)
	check(jumps.size() == 2, "a tap between two ticks jumps")


func test_stairs_and_a_wall_give_signals() -> void:
	add_floor()
	add_stairs()
	var wall := add_box(Vector3(4, 8, 1), Vector3(0, 2, -8))
	var walker := add_walker()
	var steps := record(walker.stair_stepped)
	var hits := record(walker.hit)
	walker.input_move = Vector2.UP
	await ticks(120)
	check_at(walker.position, Vector3(0, 1.8, -7.1), 0.01, "the place at the top")
	check(steps.size() >= 10, "%d steps" % steps.size())
	check(hits.size() == 1 and hits[0][0] == wall, "one hit on the wall: %s" % [hits])


func test_a_crouch_shrinks_the_shape_that_godot_sees() -> void:
	add_floor()
	var walker := add_walker()
	var ray := PhysicsRayQueryParameters3D.create(Vector3(0, 3, 0), Vector3.ZERO)
	for height: float in [1.8, 1.0]:
		walker.input_crouch = height < 1.5
		await ticks(3)
		var hit: Vector3 = get_world_3d().direct_space_state.intersect_ray(ray)["position"]
		check_near(hit.y, height, 0.01, "the top of the shape")
		check_near(walker.current_height, height, 1e-6, "the height")


func test_a_ladder_and_water() -> void:
	add_floor()
	add_box(Vector3(4, 5, 8), Vector3(0, 2.5, -6))
	add_area(&"ladder", Vector3(1, 5, 0.4), Vector3(0, 2.5, -1.8))
	var walker := add_walker()
	var gaits := record(walker.gait_changed)
	walker.input_move = Vector2.UP
	await ticks(60)
	check(walker.gait == &"climbing" and gaits == [[&"climbing"]], "the walker climbs")
	await ticks(140)
	check_near(walker.position.y, 5, 0.005, "the height at the top")
	var pool := add_area(&"", Vector3(20, 4, 20), Vector3(50, 2, 0))
	walker.input_move = Vector2.ZERO
	walker.teleport(Vector3(50, 1, 0))
	await ticks(5)
	pool.add_to_group(&"water")
	await ticks(240)
	check(walker.gait == &"swimming", "the walker swims")
	check_between(walker.position.y + 1.65, 4, 4.6, "the eyes' height")
	pool.collision_mask = 2
	await ticks(2)
	check(walker.gait == &"walking", "water acts only on the layers in its mask")


func test_gravity_from_the_project() -> void:
	add_floor()
	var walker := add_walker()
	var space := get_world_3d().space
	PhysicsServer3D.area_set_param(space, PhysicsServer3D.AREA_PARAM_GRAVITY, 19.6)
	await ticks(2)
	check_near(await apex_of_jump(walker), 0.517, 0.005, "the apex in twice the gravity")
	PhysicsServer3D.area_set_param(space, PhysicsServer3D.AREA_PARAM_GRAVITY, 0)
	walker.teleport(Vector3(0, 3, 0))
	await ticks(30)
	check_near(walker.position.y, 3, 1e-4, "the height with no gravity")
	PhysicsServer3D.area_set_param(space, PhysicsServer3D.AREA_PARAM_GRAVITY, 9.8)


func test_gravity_from_areas_by_priority() -> void:
	add_floor()
	for priority in 2:
		var area := add_area(&"", Vector3(10, 20, 10), Vector3.ZERO)
		area.gravity_space_override = Area3D.SPACE_OVERRIDE_REPLACE
		area.gravity = 4.9 if priority == 1 else 30.0
		area.priority = priority
	var walker := add_walker()
	await ticks(2)
	check_near(await apex_of_jump(walker), 2.066, 0.01, "the apex in half the gravity")


func test_a_lap_of_a_planet() -> void:
	var planet := SphereShape3D.new()
	planet.radius = 10
	add_body(StaticBody3D.new(), planet, Vector3(0, -10, 0))
	var area := add_area(&"", Vector3.ONE * 60, Vector3.ZERO)
	area.gravity_space_override = Area3D.SPACE_OVERRIDE_REPLACE
	area.gravity_point = true
	area.gravity_point_center = Vector3(0, -10, 0)
	area.gravity_point_unit_distance = 10
	var walker := add_walker()
	walker.input_move = Vector2.UP
	var lowest := 0.0
	for i in 780:
		await ticks(1)
		check(walker.is_on_floor(), "on the planet at %v" % walker.position)
		lowest = minf(lowest, walker.position.y)
	check_near(lowest, -20, 0.05, "the lowest point")
	var outward := (walker.position - Vector3(0, -10, 0)).normalized()
	check_at(walker.basis.y, outward, 0.03, "the node's up")


func test_a_push_by_call_and_by_velocity() -> void:
	add_floor()
	var pushed := add_walker()
	var assigned := add_walker(Vector3(0, 0, 5))
	pushed.push(Vector3(10, 0, 0))
	assigned.velocity.x = 10
	await ticks(60)
	check_near(pushed.position.x, 1.25, 0.1, "the knockback")
	check_near(assigned.position.x, pushed.position.x, 1e-4, "the knockback by velocity")


func test_a_drive_lasts_one_step() -> void:
	add_floor()
	add_stairs()
	var walker := add_walker()
	for i in 120:
		walker.drive(Vector3(0, 0, -3))
		walker.drive_facing(1)
		await ticks(1)
	check_at(walker.position, Vector3(0, 1.8, -6), 0.01, "the driven place")
	check(walker.gait == &"driven" and is_equal_approx(walker.rotation.y, 1), "the gait and facing")
	await ticks(1)
	check(walker.gait == &"walking", "the drive has ended")


func test_root_motion() -> void:
	add_floor()
	var walker := add_walker()
	walker.rotation.y = PI / 2
	var rig := Node3D.new()
	rig.name = "Rig"
	walker.add_child(rig)
	var walk := Animation.new()
	walk.loop_mode = Animation.LOOP_LINEAR
	walk.track_set_path(walk.add_track(Animation.TYPE_POSITION_3D), ^"Rig")
	walk.position_track_insert_key(0, 0, Vector3.ZERO)
	walk.position_track_insert_key(0, 1, Vector3(0, 0, -3))
	var library := AnimationLibrary.new()
	library.add_animation(&"walk", walk)
	var clip := AnimationNodeAnimation.new()
	clip.animation = &"walk"
	var tree := AnimationTree.new()
	tree.add_animation_library(&"", library)
	tree.tree_root = clip
	tree.root_motion_track = ^"Rig"
	walker.add_child(tree)
	walker.root_motion = tree
	await ticks(10)
	var start := walker.position
	await ticks(120)
	check_at(walker.position - start, Vector3(-6, 0, 0), 0.01, "two loops of the walk")
	tree.free()
	await ticks(20)
	check(walker.velocity == Vector3.ZERO, "the walker stops when its tree is freed")


func test_a_rope() -> void:
	var walker := add_walker(Vector3(2.5, -5.23, 0))
	walker.attach_rope(Vector3.ZERO)
	await ticks(137)
	check(walker.gait == &"swinging", "the walker swings")
	check_at(walker.position, Vector3(-2.5, -5.23, 0), 0.1, "the place after half a period")
	walker.detach_rope()
	await ticks(60)
	check(walker.position.y < -9, "the walker falls once it lets go")


func test_the_action_preset_hangs_from_a_ledge() -> void:
	add_floor()
	add_box(Vector3(4, 2.7, 4), Vector3(0, 1.35, -2.5))
	var walker := add_walker()
	walker.tuning.preset = "action"
	walker.input_move = Vector2.UP
	await ticks(2)
	walker.input_jump = true
	await ticks(60)
	check(walker.gait == &"hanging", "the gait is %s" % walker.gait)


func test_a_handler_may_free_the_walker() -> void:
	add_floor()
	var walker := add_walker(Vector3(0, 0.2, 0))
	walker.auto_step = false
	walker.input_jump = true
	walker.landed.connect(func(_speed: float) -> void: remove_child(walker))
	for i in 30:
		if walker.is_inside_tree():
			walker.step(DT)
	check(not walker.is_inside_tree(), "the handler ran")
	walker.free()
