extends TreadCamera3D
## Turns the camera by the mouse and the right stick. A click captures the mouse, and Esc frees it.

const Actions := preload("actions.gd")

const ZOOM_STEP := 1.1


func _ready() -> void:
	Actions.ensure([&"look_left", &"look_right", &"look_up", &"look_down"])


func _process(delta: float) -> void:
	steer(Input.get_vector(&"look_left", &"look_right", &"look_up", &"look_down"), delta)


# A captured mouse is read here, since a crosshair would take its motion.
func _input(event: InputEvent) -> void:
	var motion := event as InputEventMouseMotion
	if motion != null and Input.mouse_mode == Input.MOUSE_MODE_CAPTURED:
		turn(motion.screen_relative)


func _unhandled_input(event: InputEvent) -> void:
	var click := event as InputEventMouseButton
	if event.is_action_pressed(&"ui_cancel"):
		Input.mouse_mode = Input.MOUSE_MODE_VISIBLE
	elif click != null and click.pressed:
		match click.button_index:
			MOUSE_BUTTON_WHEEL_UP:
				zoom = maxf(zoom / ZOOM_STEP, 0.3)
			MOUSE_BUTTON_WHEEL_DOWN:
				zoom = minf(zoom * ZOOM_STEP, 3)
			_:
				Input.mouse_mode = Input.MOUSE_MODE_CAPTURED
