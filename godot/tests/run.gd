extends SceneTree
## Runs each test_ method of each test_*.gd in a level of its own. An argument after "--" is a
## pattern for the tests to run, such as "*stairs*".

const Case := preload("res://case.gd")
const Log := preload("res://log.gd")

var _log := Log.new()
var _count := 0
var _failures := 0


func _initialize() -> void:
	OS.add_logger(_log)
	_run_all()


func _run_all() -> void:
	var arguments := OS.get_cmdline_user_args()
	var pattern := "*" if arguments.is_empty() else arguments[0]
	for file in DirAccess.get_files_at("res://"):
		if not file.match("test_*.gd"):
			continue
		var script: GDScript = load(file)
		if script == null or not script.can_instantiate():
			_failures += 1
			continue
		for method in script.get_script_method_list():
			var test: String = method["name"]
			if test.begins_with("test_") and ("%s %s" % [file, test]).match(pattern):
				await _run(script, test)
	var engine: String = ProjectSettings.get_setting("physics/3d/physics_engine")
	print("%s: %d tests, %d failed" % [engine, _count, _failures])
	OS.remove_logger(_log)
	quit(1 if _failures > 0 or _count == 0 else 0)


func _run(script: GDScript, test: String) -> void:
	var case: Case = script.new()
	case.name = "Level"
	case.logged = _log
	_log.lines.clear()
	await process_frame
	root.add_child(case)
	await case.call(test)
	var faults := case.faults
	if case.checks == 0:
		faults.append("the test checked nothing")
	case.free()
	for line in _log.lines:
		faults.append("Godot logged: " + line)
	_count += 1
	if not faults.is_empty():
		_failures += 1
		print("FAILED %s %s" % [script.resource_path.get_file(), test])
		for fault: String in faults.slice(0, 5):
			print("    " + fault)
