extends Node
## Gives the keyboard and the gamepad to its parent, a TreadCar3D.

const Actions := preload("actions.gd")

var _start: Transform3D

@onready var _car: TreadCar3D = get_parent()


func _ready() -> void:
	Actions.ensure([&"throttle", &"brake", &"move_left", &"move_right", &"handbrake", &"respawn"])
	# Whatever spawns the car may place it after adding it.
	_note_start.call_deferred()


func _physics_process(_delta: float) -> void:
	_car.input_throttle = Input.get_action_strength(&"throttle")
	_car.input_brake = Input.get_action_strength(&"brake")
	_car.input_steer = Input.get_axis(&"move_left", &"move_right")
	_car.input_handbrake = Input.is_action_pressed(&"handbrake")
	if Input.is_action_just_pressed(&"respawn"):
		_respawn()


func _note_start() -> void:
	if is_inside_tree():
		_start = _car.global_transform


## A car with no route goes back to where it began.
func _respawn() -> void:
	if _car.route != null:
		_car.respawn()
	else:
		_car.global_transform = _start
		_car.reset_physics_interpolation()
