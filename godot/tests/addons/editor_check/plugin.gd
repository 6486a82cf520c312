@tool
extends EditorPlugin
## Opens each ready player in the editor, and reloads the addon under it. With a folder after "--",
## it also saves pictures of the inspector and of a help page there.

const PLAYERS: Array[String] = ["first_person", "hover", "car", "xr", "third_person"]

var _failures := 0


func _enter_tree() -> void:
	await _frames(5)
	while EditorInterface.get_resource_filesystem().is_scanning():
		await _frames(1)
	for player in PLAYERS:
		EditorInterface.open_scene_from_path("res://addons/tread/players/%s.tscn" % player)
		await _frames(3)
	var walker: TreadWalker3D = EditorInterface.get_edited_scene_root()
	_check(walker.position == Vector3.ZERO, "a walker does not fall in the editor")
	_check(walker.tuning.preset == "action", "the third-person player has the action preset")
	var status := GDExtensionManager.reload_extension("res://addons/tread/tread.gdextension")
	await _frames(3)
	_check(status == GDExtensionManager.LOAD_STATUS_OK, "the addon reloads")
	_check(walker.tuning.preset == "action", "a tuning survives the reload")
	_check(walker.model != null, "a node property survives the reload")
	_check(walker.get_shape_owners().size() == 1, "the walker still has one shape")
	for folder in OS.get_cmdline_user_args():
		await _take_pictures(walker, folder)
	print("The editor: %d failed" % _failures)
	get_tree().quit(1 if _failures > 0 else 0)


func _take_pictures(walker: TreadWalker3D, folder: String) -> void:
	EditorInterface.edit_resource(walker.tuning)
	await _frames(3)
	for section in EditorInterface.get_inspector().find_children(
		"*", "EditorInspectorSection", true, false
	):
		if section.get_index() in [0, 1, 2]:
			section.call(&"unfold")
	EditorInterface.get_script_editor().goto_help("class_name:TreadCharacter3D")
	await _frames(20)
	RenderingServer.force_draw()
	get_viewport().get_texture().get_image().save_png(folder.path_join("editor.png"))


func _frames(count: int) -> void:
	for i in count:
		await get_tree().process_frame


func _check(is_right: bool, what: String) -> void:
	if not is_right:
		_failures += 1
		print("FAILED: " + what)
