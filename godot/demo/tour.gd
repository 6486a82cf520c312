extends SceneTree
## Plays each scene by its keys, and checks what happens. With a folder after "--", it also saves a
## picture of each scene there.

var _failures := 0


func _initialize() -> void:
	RenderingServer.render_loop_enabled = false
	await _first_person()
	await _third_person()
	await _cargo()
	await _race()
	await _xr()
	await _own_level()
	print("The demo's tour: %d failed" % _failures)
	quit(1 if _failures > 0 else 0)


func _first_person() -> void:
	var player: TreadCharacter3D = await _open("first_person")
	await _picture("first_person")
	await _hold([KEY_TAB], 1)
	await _hold([KEY_W], 160)
	_check(player.position.y < 1, "Godot's code is held up by the stairs")
	await _hold([KEY_TAB], 1)
	await _hold([KEY_W], 60)
	_check(player.position.y > 1.79, "Tread climbs the stairs")


func _third_person() -> void:
	var player: TreadWalker3D = await _open("third_person")
	var camera: TreadCamera3D = player.get_node(^"Camera")
	camera.look_pitch = -0.25
	await _hold([KEY_W], 85)
	await _picture("third_person")
	await _hold([KEY_W], 45)
	await _hold([], 600)
	for i in 3:
		var enemy: Node3D = current_scene.get_node("Enemy%d" % (i + 1))
		_check(enemy.position.y > 0.5, "enemy %d comes up the stairs" % (i + 1))


func _cargo() -> void:
	var player: TreadHover3D = await _open("cargo")
	var camera: TreadCamera3D = player.get_node(^"Camera")
	camera.look_pitch = -0.2
	await _hold([KEY_E], 2)
	await _hold([], 60)
	await _hold([KEY_W], 20)
	_check(player.carried != null, "the parcel is carried")
	await _picture("cargo")
	await _hold([KEY_F], 2)
	_check(player.carried == null, "the parcel is thrown")


func _race() -> void:
	var player: TreadCar3D = await _open("race")
	await _hold([KEY_W], 60)
	_check(player.speed > 5, "the throttle works")
	player.ai_enabled = true
	await _hold([], 200)
	await _picture("race")
	await _hold([], 2200)
	for car: TreadCar3D in player.get_parent().get_children():
		_check(car.laps >= 1, "%s finishes a lap" % car.name)


func _xr() -> void:
	var body: TreadXRBody3D = (await _open("xr")).get_node(^"Body")
	await _hold([KEY_W], 20)
	_press([KEY_T], true)
	await _hold([], 5)
	await _picture("xr")
	_press([KEY_T], false)
	await _hold([], 5)
	_check(body.global_position.z < -2, "the teleport works")


## The ready first-person player works in a level that has none of its actions.
func _own_level() -> void:
	(await _open("cargo")).free()
	InputMap.load_from_project_settings()
	InputMap.add_action(&"jump")
	var scene: PackedScene = load("res://addons/tread/players/first_person.tscn")
	var player: TreadWalker3D = scene.instantiate()
	player.position.z = 10
	current_scene.add_child(player)
	await _hold([KEY_S, KEY_SPACE], 30)
	_check(player.velocity.z > 4.9, "a missing action is added")
	_check(player.is_on_floor(), "an action that the project has keeps its bindings")


func _open(scene: String) -> Node:
	change_scene_to_file("res://scenes/%s.tscn" % scene)
	await scene_changed
	await _hold([], 10)
	return current_scene.find_child("Player")


func _press(keys: Array[Key], is_down: bool) -> void:
	for key in keys:
		var event := InputEventKey.new()
		event.keycode = key
		event.physical_keycode = key
		event.pressed = is_down
		Input.parse_input_event(event)
	Input.flush_buffered_events()


func _hold(keys: Array[Key], frames: int) -> void:
	_press(keys, true)
	for i in frames:
		await process_frame
	_press(keys, false)


func _picture(scene: String) -> void:
	for folder in OS.get_cmdline_user_args():
		RenderingServer.render_loop_enabled = true
		for i in 2:
			await RenderingServer.frame_post_draw
		root.get_texture().get_image().save_png(folder.path_join(scene + ".png"))
		RenderingServer.render_loop_enabled = false


func _check(is_right: bool, what: String) -> void:
	if not is_right:
		_failures += 1
		print("FAILED: " + what)
