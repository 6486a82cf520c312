extends Node
## Gives the keyboard and the gamepad to its parent, a TreadWalker3D or a TreadHover3D.

const Actions := preload("actions.gd")

const BUTTONS: Array[StringName] = [&"jump", &"sprint", &"crouch", &"dash", &"grab", &"throw"]


func _ready() -> void:
	Actions.ensure([&"move_left", &"move_right", &"move_forward", &"move_back"])
	Actions.ensure(BUTTONS)


func _physics_process(_delta: float) -> void:
	var body := get_parent()
	body.set(
		&"input_move", Input.get_vector(&"move_left", &"move_right", &"move_forward", &"move_back")
	)
	for button in BUTTONS:
		var property := "input_" + button
		# A tap that began and ended between two ticks is still a press.
		if Input.is_action_just_pressed(button):
			body.set(property, false)
			body.set(property, true)
		body.set(property, Input.is_action_pressed(button))
