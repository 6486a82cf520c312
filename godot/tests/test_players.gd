extends "res://case.gd"
## The ready player scenes, played by their default keys in a CSG level.


func _ready() -> void:
	add_csg(Vector3(200, 1, 200), Vector3(0, -0.5, 0))


func add_csg(size: Vector3, at: Vector3) -> void:
	var box := CSGBox3D.new()
	box.size = size
	box.position = at
	box.use_collision = true
	add_child(box, true)


func drop(scene: String, at: Vector3) -> Node3D:
	var packed: PackedScene = load("res://addons/tread/players/%s.tscn" % scene)
	var player: Node3D = packed.instantiate()
	add_child(player, true)
	player.position = at
	return player


func hold(code: Key, count: int) -> void:
	for is_pressed: bool in [true, false]:
		var key := InputEventKey.new()
		key.physical_keycode = code
		key.pressed = is_pressed
		Input.parse_input_event(key)
		await ticks(count if is_pressed else 1)


func test_each_character_walks_up_a_step_and_jumps() -> void:
	add_csg(Vector3(8, 0.2, 8), Vector3(0, 0.1, -6))
	for scene: String in ["first_person", "third_person", "hover"]:
		var player := drop(scene, Vector3.ZERO)
		await hold(KEY_W, 90)
		check_between(player.position.z, -9, -4, "the walk of " + scene)
		check_near(player.position.y, 0.2, 0.03, "the height of " + scene)
		await hold(KEY_SPACE, 20)
		check_between(player.position.y, 1, 1.5, "the jump of " + scene)
		player.free()


func test_a_car_with_no_route_respawns_where_it_began() -> void:
	var car := drop("car", Vector3(5, 0, 5))
	await hold(KEY_W, 90)
	check(car.position.z < 0, "the car drives")
	await hold(KEY_R, 20)
	check_at(car.position, Vector3(5, 0, 5), 0.01, "the place after the respawn")
