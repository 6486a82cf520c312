extends "res://case.gd"
## TreadHover3D, in Godot's own rigid body simulation.


func add_hover(feet := Vector3.ZERO) -> TreadHover3D:
	var hover := TreadHover3D.new()
	hover.tuning = TreadHoverTuning.new()
	hover.position = feet
	add_child(hover, true)
	return hover


func test_it_settles_at_any_mass() -> void:
	add_floor()
	var hovers: Array[TreadHover3D] = [add_hover(Vector3(0, 1, 0)), add_hover(Vector3(5, 1, 0))]
	hovers[1].tuning.mass = 700
	hovers[1].rotation.z = deg_to_rad(30)
	await ticks(120)
	for hover in hovers:
		check_near(hover.position.y, 0, 0.005, "the feet's height")
		check(hover.is_on_floor() and hover.basis.y.y > cos(deg_to_rad(2)), "upright on the floor")


func test_it_floats_up_stairs_and_jumps() -> void:
	add_floor()
	add_stairs()
	var hover := add_hover()
	var landings := record(hover.landed)
	hover.input_move = Vector2.UP
	await ticks(120)
	check_near(hover.linear_velocity.z, -5, 0.1, "the speed")
	hover.input_move = Vector2.ZERO
	await ticks(60)
	check_near(hover.position.y, 1.8, 0.01, "the height at the top")
	landings.clear()
	hover.input_jump = true
	var apex := 0.0
	for i in 90:
		await ticks(1)
		apex = maxf(apex, hover.position.y - 1.8)
	check_near(apex, 1.03, 0.06, "the apex")
	check(landings.size() == 1, "one landing")


func test_it_rides_a_deck_and_recovers_from_a_blow() -> void:
	var deck := add_platform(Vector3(20, 1, 20), Vector3(0, -0.5, 0))
	animate(func(time: float) -> void: deck.position.x = 2 * time)
	var hover := add_hover()
	await ticks(60)
	check_at(hover.linear_velocity, Vector3(2, 0, 0), 0.05, "the velocity on the deck")
	hover.apply_impulse(Vector3(0, 0, 400), Vector3(0, 1.6, 0))
	await ticks(8)
	check(
		hover.basis.y.y < 0.99 and hover.linear_velocity.z > 1,
		"the blow gives %s" % hover.transform
	)
	await ticks(120)
	check(hover.basis.y.y > 0.999, "it rights itself")


func test_it_carries_and_throws_a_light_crate_only() -> void:
	add_floor()
	for kilograms: float in [20, 100]:
		var crate := add_crate(kilograms, Vector3(0, 0.25, -1), 0.5)
		var hover := add_hover()
		var grabs := record(hover.grabbed)
		var throws := record(hover.thrown)
		await ticks(20)
		hover.look_pitch = -0.8
		hover.input_grab = true
		await ticks(5)
		check(grabs == [[crate]] and hover.carried == crate, "the crate is grabbed")
		hover.look_pitch = 0
		await ticks(90)
		check((crate.position.y > 0.8) == (kilograms < 50), "the height is %f" % crate.position.y)
		if kilograms < 50:
			hover.input_throw = true
			await ticks(3)
			check(throws.size() == 1 and crate.linear_velocity.z < -3, "the crate is thrown")
		hover.free()
		crate.free()


func test_a_freed_load_is_dropped() -> void:
	add_floor()
	var crate := add_crate(5, Vector3(0, 0.25, -1), 0.5)
	var hover := add_hover()
	var drops := record(hover.dropped)
	await ticks(10)
	hover.look_pitch = -0.8
	hover.input_grab = true
	await ticks(20)
	crate.free()
	check(hover.carried == null, "a freed crate is not carried")
	await ticks(3)
	check(drops.size() == 1, "the drop is reported")


func test_it_swims_and_takes_an_areas_gravity() -> void:
	add_floor()
	add_area(&"water", Vector3(10, 4, 10), Vector3(0, 2, 0))
	var light := add_area(&"", Vector3(10, 40, 10), Vector3(20, 0, 0))
	light.gravity_space_override = Area3D.SPACE_OVERRIDE_REPLACE
	light.gravity = 2
	var swimmer := add_hover()
	var faller := add_hover(Vector3(20, 15, 0))
	await ticks(120)
	check_near(faller.linear_velocity.y, -4, 0.2, "the speed after 2 s at 2 m/s²")
	await ticks(120)
	check(swimmer.gait == &"swimming" and swimmer.position.y > 2, "the other floats")
