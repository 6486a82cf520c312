extends "res://parts/level.gd"
## Swaps Tread's movement for Godot's own, under one script.

const Actions := preload("res://addons/tread/players/actions.gd")

@onready var _player: TreadCharacter3D = $Player


func _ready() -> void:
	Actions.ensure([&"move_left", &"move_right", &"move_forward", &"move_back", &"jump"])


func _input(event: InputEvent) -> void:
	if event.is_action_pressed(&"ui_focus_next"):
		_player.tread_enabled = not _player.tread_enabled


func _process(_delta: float) -> void:
	status.text = "Moved by " + ("Tread" if _player.tread_enabled else "Godot's CharacterBody3D")
