extends Node
## Gives the keyboard and the gamepad to its parent, a TreadCar3D.

const Actions := preload("actions.gd")

@onready var _car: TreadCar3D = get_parent()


func _ready() -> void:
	Actions.ensure([&"throttle", &"brake", &"move_left", &"move_right", &"handbrake", &"respawn"])


func _physics_process(_delta: float) -> void:
	_car.input_throttle = Input.get_action_strength(&"throttle")
	_car.input_brake = Input.get_action_strength(&"brake")
	_car.input_steer = Input.get_axis(&"move_left", &"move_right")
	_car.input_handbrake = Input.is_action_pressed(&"handbrake")
	if Input.is_action_just_pressed(&"respawn") and _car.route != null:
		_car.respawn()
