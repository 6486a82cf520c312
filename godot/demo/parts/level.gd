extends Node3D
## Shows a scene's help, and changes the scene on the number keys.

const SCENES: Array[String] = ["first_person", "third_person", "cargo", "race", "xr"]
const MENU := "1 First person    2 Third person    3 Cargo    4 Race    5 XR"

@export_multiline var help := ""

## A line that a scene may keep up to date.
var status := Label.new()


func _enter_tree() -> void:
	var text := Label.new()
	text.text = "%s\n%s" % [MENU, help]
	var lines := VBoxContainer.new()
	lines.position = Vector2(16, 12)
	lines.mouse_filter = Control.MOUSE_FILTER_IGNORE
	for label: Label in [text, status]:
		label.add_theme_constant_override(&"outline_size", 5)
		label.add_theme_color_override(&"font_outline_color", Color.BLACK)
		lines.add_child(label)
	status.add_theme_font_size_override(&"font_size", 26)
	add_child(lines)


func _unhandled_key_input(event: InputEvent) -> void:
	var index := (event as InputEventKey).physical_keycode - KEY_1
	if event.is_pressed() and index >= 0 and index < SCENES.size():
		get_tree().change_scene_to_file("res://scenes/%s.tscn" % SCENES[index])
