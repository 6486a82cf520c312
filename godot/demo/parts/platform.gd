@tool
extends "block.gd"
## A block that goes to and fro, or spins.

@export var travel := Vector3.ZERO
@export_custom(PROPERTY_HINT_NONE, "suffix:s") var period := 7.0
@export_custom(PROPERTY_HINT_NONE, "suffix:rad/s") var spin := 0.0

var _time := 0.0

@onready var _start := position


func _physics_process(delta: float) -> void:
	if Engine.is_editor_hint():
		return
	_time += delta
	var along := 0.5 - 0.5 * cos(TAU * _time / period)
	transform = Transform3D(Basis(Vector3.UP, spin * _time), _start + travel * along)
