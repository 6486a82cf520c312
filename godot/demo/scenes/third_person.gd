extends "res://parts/level.gd"
## Bakes the enemies' navigation mesh, and shows the player's gait.

@onready var _level: NavigationRegion3D = $Level
@onready var _player: TreadWalker3D = $Player
@onready var _model: Node3D = $Player/Model/Body


func _ready() -> void:
	_level.bake_navigation_mesh(false)


func _process(_delta: float) -> void:
	status.text = _player.gait.capitalize()
	var crouch := _player.current_height / _player.tuning.height
	for part: Node3D in _model.get_parent().get_children():
		part.position.y = (0.9 if part == _model else 1.48) * crouch
	_model.scale.y = crouch
