extends "res://case.gd"
## States as bytes: replays, rollback, and equal bytes on both physics engines.


func add_course() -> AnimatableBody3D:
	add_floor()
	add_stairs()
	var rock := add_body(
		StaticBody3D.new(), SphereMesh.new().create_trimesh_shape(), Vector3(3, 0, 0)
	)
	rock.scale = Vector3.ONE * 3
	add_box(Vector3(3, 1, 3), Vector3(-3, 0, 1)).rotation = Vector3(0.3, 0.5, 0.1)
	add_area(&"water", Vector3(4, 3, 4), Vector3(0, 1.5, 6))
	var deck := add_platform(Vector3(3, 0.2, 3), Vector3(0, 0.1, 0))
	deck.sync_to_physics = false
	return deck


func move_deck(deck: Node3D, tick: int) -> void:
	deck.position.x = sin(tick * 0.03)
	deck.rotation.y = tick * 0.01


func give_random_input(walker: TreadWalker3D, random: RandomNumberGenerator) -> void:
	if random.randf() < 0.08:
		var heading := Vector3.FORWARD.rotated(Vector3.UP, random.randf() * TAU)
		walker.steer(heading - walker.position * 0.15)
		walker.input_jump = random.randf() < 0.4
		walker.input_crouch = random.randf() < 0.1


func test_a_rollback_repeats_every_byte() -> void:
	var deck := add_course()
	var walkers: Array[TreadWalker3D] = [
		add_walker(Vector3(0, 0.2, 0)), add_walker(Vector3(1, 0.2, 0))
	]
	var random := RandomNumberGenerator.new()
	random.seed = 3
	var states: Array[PackedByteArray] = []
	var commands: Array[PackedByteArray] = []
	for walker in walkers:
		walker.auto_step = false
	for tick in 400:
		await get_tree().physics_frame
		move_deck(deck, tick)
		for walker in walkers:
			give_random_input(walker, random)
			commands.append(walker.command)
			walker.step()
			states.append(walker.state)
		if tick % 20 != 19:
			continue
		move_deck(deck, tick - 10)
		for i in 2:
			walkers[i].state = states[2 * (tick - 10) + i]
		for again in range(tick - 9, tick + 1):
			move_deck(deck, again)
			for i in 2:
				walkers[i].command = commands[2 * again + i]
				walkers[i].step()
				check(walkers[i].state == states[2 * again + i], "tick %d again" % again)


func test_a_character_rolls_back() -> void:
	add_floor()
	add_stairs()
	var player := add_player()
	player.set_physics_process(false)
	await ticks(1)
	var start := player.tread_state
	var ends: Array[PackedByteArray] = []
	for attempt in 2:
		player.tread_state = start
		check(player.is_on_floor() and player.position.length() < 0.005, "the restored player")
		for i in 80:
			player.velocity = Vector3(0.3, player.velocity.y - 9.8 * DT, -5)
			player.move_and_slide(DT)
		check_near(player.position.y, 1.8, 0.005, "the height after 80 moves in one frame")
		ends.append(player.tread_state)
	check(ends[0] == ends[1], "both attempts end alike")


## godot/check compares the line that this prints between the two engines.
func test_the_bytes_for_both_engines() -> void:
	var deck := add_course()
	var random := RandomNumberGenerator.new()
	random.seed = 4
	var walkers: Array[TreadWalker3D] = []
	for i in 4:
		walkers.append(add_walker(Vector3(i - 1.5, 0.5, 0)))
	var car := TreadCar3D.new()
	car.position = Vector3(0, 0, 10)
	car.input_throttle = 0.5
	car.input_steer = 0.6
	add_child(car, true)
	var hashing := HashingContext.new()
	hashing.start(HashingContext.HASH_SHA256)
	var distinct: Dictionary[PackedByteArray, bool] = {}
	for tick in 600:
		move_deck(deck, tick)
		await ticks(1)
		hashing.update(car.state)
		for walker in walkers:
			give_random_input(walker, random)
			hashing.update(walker.state)
			distinct[walker.state] = true
	check(distinct.size() > 2000, "the walkers had %d states" % distinct.size())
	print("states: ", hashing.finish().hex_encode())
