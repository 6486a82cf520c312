@tool
extends "block.gd"
## Real steps, with no hidden ramp, that rise toward -Z.

const RISE := 0.18
const RUN := 0.28

@export var steps := 10
@export var width := 3.0


func _ready() -> void:
	for i in steps:
		var height := RISE * (i + 1)
		add_piece(Vector3(width, height, RUN), Vector3(0, height / 2, -RUN * (i + 0.5)))
