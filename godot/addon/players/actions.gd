extends RefCounted
## The input actions of Tread's player scenes, and their default bindings.

const DEAD_ZONE := 0.2

## Keys are by position, so WASD is in the same place on every keyboard.
const KEYS: Dictionary[StringName, Array] = {
	&"move_forward": [KEY_W, KEY_UP],
	&"move_back": [KEY_S, KEY_DOWN],
	&"move_left": [KEY_A, KEY_LEFT],
	&"move_right": [KEY_D, KEY_RIGHT],
	&"jump": [KEY_SPACE],
	&"sprint": [KEY_SHIFT],
	&"crouch": [KEY_CTRL, KEY_C],
	&"dash": [KEY_Q],
	&"grab": [KEY_E],
	&"throw": [KEY_F],
	&"throttle": [KEY_W, KEY_UP],
	&"brake": [KEY_S, KEY_DOWN],
	&"handbrake": [KEY_SPACE],
	&"respawn": [KEY_R],
}

const BUTTONS: Dictionary[StringName, JoyButton] = {
	&"jump": JOY_BUTTON_A,
	&"sprint": JOY_BUTTON_LEFT_STICK,
	&"crouch": JOY_BUTTON_B,
	&"dash": JOY_BUTTON_LEFT_SHOULDER,
	&"grab": JOY_BUTTON_X,
	&"throw": JOY_BUTTON_RIGHT_SHOULDER,
	&"handbrake": JOY_BUTTON_A,
	&"respawn": JOY_BUTTON_Y,
}

## Each value is an axis and a direction along it.
const AXES: Dictionary[StringName, Array] = {
	&"move_forward": [JOY_AXIS_LEFT_Y, -1],
	&"move_back": [JOY_AXIS_LEFT_Y, 1],
	&"move_left": [JOY_AXIS_LEFT_X, -1],
	&"move_right": [JOY_AXIS_LEFT_X, 1],
	&"look_up": [JOY_AXIS_RIGHT_Y, -1],
	&"look_down": [JOY_AXIS_RIGHT_Y, 1],
	&"look_left": [JOY_AXIS_RIGHT_X, -1],
	&"look_right": [JOY_AXIS_RIGHT_X, 1],
	&"throttle": [JOY_AXIS_TRIGGER_RIGHT, 1],
	&"brake": [JOY_AXIS_TRIGGER_LEFT, 1],
}

## The device number that stands for every gamepad.
const ANY_DEVICE := -1


## Adds each of these actions that the project lacks. An action that it has keeps its bindings.
static func ensure(actions: Array[StringName]) -> void:
	for action in actions:
		if not InputMap.has_action(action):
			InputMap.add_action(action, DEAD_ZONE)
			for event in _default_events(action):
				event.device = ANY_DEVICE
				InputMap.action_add_event(action, event)


static func _default_events(action: StringName) -> Array[InputEvent]:
	var events: Array[InputEvent] = []
	for code: Key in KEYS.get(action, []):
		var key := InputEventKey.new()
		key.physical_keycode = code
		events.append(key)
	if action in BUTTONS:
		var button := InputEventJoypadButton.new()
		button.button_index = BUTTONS[action]
		events.append(button)
	if action in AXES:
		var motion := InputEventJoypadMotion.new()
		motion.axis = AXES[action][0]
		motion.axis_value = AXES[action][1]
		events.append(motion)
	return events
