extends Logger
## Collects Godot's errors and warnings. A test fails if it leaves any that it did not expect.

var lines: Array[String] = []


func _log_error(
	_function: String,
	file: String,
	_line: int,
	code: String,
	rationale: String,
	_editor_notify: bool,
	_error_type: int,
	_script_backtraces: Array[ScriptBacktrace]
) -> void:
	# Jolt complains when a busy computer starves its threads, which is no fault of a test.
	if not file.ends_with("jolt_job_system.cpp"):
		lines.append(code + rationale)
