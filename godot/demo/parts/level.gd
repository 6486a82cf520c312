extends Node3D
## Shows a scene's help, and changes the scene on the number keys.

const SCENES: Array[String] = ["first_person", "third_person", "cargo", "race", "xr"]
const MENU := "1 First person    2 Third person    3 Cargo    4 Race    5 XR"

@export_multiline var help := ""

## A line that a scene may keep up to date.
var status: Label


func _enter_tree() -> void:
	_add_label(12, 16).text = "%s\n%s" % [MENU, help]
	status = _add_label(90, 26)


func _add_label(top: float, font_size: int) -> Label:
	var label := Label.new()
	label.position = Vector2(16, top)
	label.add_theme_font_size_override(&"font_size", font_size)
	label.add_theme_constant_override(&"outline_size", 5)
	label.add_theme_color_override(&"font_outline_color", Color.BLACK)
	add_child(label)
	return label


func _unhandled_key_input(event: InputEvent) -> void:
	var index := (event as InputEventKey).physical_keycode - KEY_1
	if event.is_pressed() and index >= 0 and index < SCENES.size():
		get_tree().change_scene_to_file("res://scenes/%s.tscn" % SCENES[index])
