extends "res://case.gd"
## TreadCar3D: its handling, its wheels, its AI driver and its camera.


func add_car(at := Vector3.ZERO, preset := "default") -> TreadCar3D:
	var car := TreadCar3D.new()
	car.tuning = TreadCarTuning.new()
	car.tuning.preset = preset
	car.position = at
	add_child(car, true)
	return car


func add_ring(radius: float) -> Path3D:
	var path := Path3D.new()
	path.curve = Curve3D.new()
	for i in 24:
		path.curve.add_point(Vector3(radius, 0, 0).rotated(Vector3.UP, TAU * i / 24))
	path.curve.closed = true
	add_child(path)
	return path


func test_throttle_steering_and_brake() -> void:
	add_floor()
	var car := add_car()
	car.input_throttle = 1
	await ticks(120)
	check_near(car.speed, 9.34, 0.28, "the speed after 2 s")
	check_at(car.velocity, Vector3(0, 0, -car.speed), 0.01, "the velocity")
	car.input_steer = 1
	await ticks(20)
	check(car.rotation.y < -0.5 and car.position.x > 0.5 and car.is_on_floor(), "a right turn")
	car.input_brake = 1
	await ticks(180)
	check_near(car.speed, -3, 0.1, "the speed in reverse")


func test_a_wall_another_car_and_a_crate() -> void:
	add_floor()
	var wall := add_box(Vector3(4, 4, 1), Vector3(0, 2, -10))
	var parked := add_car(Vector3(20, 0, -10), "sedan")
	var crate := add_crate(20, Vector3(40, 0.5, -10))
	var cars: Array[TreadCar3D] = []
	for i in 3:
		cars.append(add_car(Vector3(20 * i, 0, 0), "sedan"))
		cars[i].input_throttle = 1
	var hits := record(cars[0].hit)
	await ticks(120)
	check_near(cars[0].position.z, -7.4, 0.05, "the stop at the wall")
	check(not hits.is_empty() and hits[0][0] == wall, "the hit on the wall")
	check(parked.position.z < -11, "the parked car was bumped")
	check(cars[1].position.z - parked.position.z > 4.1, "the cars do not overlap")
	check(crate.position.z < -13, "the crate was pushed")


func test_wheels_steer_spin_and_keep_their_places() -> void:
	add_floor()
	var car := add_car(Vector3.ZERO, "sedan")
	car.model = Node3D.new()
	car.add_child(car.model)
	var wheels: Array[Node3D] = [Node3D.new(), Node3D.new()]
	for i in 2:
		wheels[i].position = Vector3(-0.7, 0.5, 2.4 * i - 1.2)
		car.model.add_child(wheels[i])
	car.wheel_front_left = wheels[0]
	car.wheel_rear_left = wheels[1]
	car.input_throttle = 0.2
	car.input_steer = 1
	await ticks(45)
	var front := car.model.global_transform.inverse() * wheels[0].global_transform
	var rear := car.model.global_transform.inverse() * wheels[1].global_transform
	check_at(front.origin, Vector3(-0.7, 0.34, -1.2), 0.02, "the front hub")
	check(front.basis.x.z > 0.3, "the front wheel is steered right")
	check_at(rear.basis.x, Vector3.RIGHT, 1e-3, "the rear axle")
	check(rear.basis.y.y < 0.9, "the rear wheel has rolled")


func test_ai_drivers_lap_a_path_from_either_side_of_the_line() -> void:
	add_floor()
	var ring := add_ring(30)
	var cars: Array[TreadCar3D] = [
		add_car(Vector3(30, 0, -6), "sedan"), add_car(Vector3(29, 0, 8), "sedan")
	]
	var laps := record(cars[1].lap_finished)
	for car in cars:
		car.route = ring
		car.ai_enabled = true
		car.ai_top_speed = 15
	await ticks(300)
	check(cars[0].laps == 0 and cars[1].laps == 0, "no lap after 5 s")
	check_between(cars[0].route_distance - cars[1].route_distance, 4, 30, "the lead")
	await ticks(660)
	check(cars[0].laps == 1 and cars[1].laps == 1 and laps.size() == 1, "one lap after 16 s")
	cars[0].teleport(Vector3(0, -50, 0))
	cars[0].respawn()
	check_near(cars[0].position.length(), 30, 0.5, "the respawn's distance from the centre")
	ring.free()
	await ticks(2)


func test_the_chase_camera() -> void:
	add_floor()
	var car := add_car()
	car.rotation.y = PI / 2
	var camera := TreadCamera3D.new()
	camera.mode = TreadCamera3D.MODE_CHASE
	car.add_child(camera)
	car.input_throttle = 1
	await ticks(90)
	check(camera.global_position.x > car.position.x + 1, "the camera is behind the car")
	check(camera.global_basis.z.x > 0.8, "the camera looks ahead")


func test_a_kart_hops_drifts_and_boosts() -> void:
	add_floor(0, 600)
	var car := add_car(Vector3.ZERO, "kart")
	var hops := record(car.jumped)
	var boosts := record(car.boosted)
	car.input_throttle = 1
	await ticks(180)
	car.input_steer = 1
	car.input_handbrake = true
	await ticks(240)
	check(
		hops.size() == 1 and car.boost_charge == 1, "the hop, and a charge of %f" % car.boost_charge
	)
	car.input_handbrake = false
	await ticks(2)
	check(boosts.size() == 1, "one boost")


func test_a_push_and_a_turn() -> void:
	add_floor()
	var car := add_car()
	car.turn(Vector3.UP)
	await ticks(2)
	check_near(car.rotation.y, 1, 0.01, "the yaw")
	car.push(-car.basis.z * 5)
	await ticks(1)
	check_near(car.speed, 5, 0.1, "the speed")
