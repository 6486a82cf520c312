extends SceneTree
## Measures the cost of a character's tick, as CharacterBody3D and as TreadCharacter3D. The cost is
## the whole process's CPU time, with the script and Godot's own physics step. "Bare" is the same
## script with no collision, which only sets the position.
##
## Arguments after "--": a pattern for the levels to run, and then the number of ticks to measure.

const Levels := preload("res://levels.gd")
const Wanderer := preload("res://wanderer.gd")

const CHARACTERS := 200
const WARM_UP_TICKS := 10

## The real levels in the folder TREAD_DATA, with a box in which to look for floors.
const FILES: Dictionary[String, AABB] = {
	"zdm2.glb": AABB(Vector3(-30, -10, -27), Vector3(70, 20, 54)),
	"inn.glb": AABB(Vector3(28.5, 5, -5), Vector3(10, 1, 14.5)),
	"dungeon.obj": AABB(Vector3(-25, 2, -90), Vector3(74, 18, 98)),
}
const GRID_BOX := AABB(Vector3(10, 3, 10), Vector3(80, 0, 80))

var _pattern := "*"
var _ticks := 120


func _initialize() -> void:
	var arguments := OS.get_cmdline_user_args()
	_pattern = arguments[0] if arguments.size() > 0 else _pattern
	_ticks = int(arguments[1]) if arguments.size() > 1 else _ticks
	await process_frame
	print(
		"\n%s: µs for a character's tick" % ProjectSettings.get_setting("physics/3d/physics_engine")
	)
	print("| Level | Bodies | Bare | Godot | Tread | Ratio | Loading, ms | Slowest, ms |")
	for file in FILES:
		var path := OS.get_environment("TREAD_DATA").path_join("levels").path_join(file)
		if file.match(_pattern) and FileAccess.file_exists(path):
			var faces := Levels.read_faces(path)
			for is_one_body: bool in [true, false]:
				await _compare(file, Levels.of_faces(faces, is_one_body), FILES[file])
	if "GridMap".match(_pattern):
		await _compare("GridMap", Levels.grid_map(), GRID_BOX)
	if "boxes".match(_pattern):
		await _compare("boxes", Levels.boxes(), GRID_BOX)
	quit()


func _compare(title: String, level: Node3D, box: AABB) -> void:
	root.add_child(level)
	for i in 2:
		await physics_frame
	var homes := _find_floors(level.get_world_3d().direct_space_state, box)
	var bare := await _measure("move_and_slide()", "position += _heading * 1e-4", homes)
	var theirs := await _measure("CharacterBody3D", "CharacterBody3D", homes)
	var ours := await _measure("CharacterBody3D", "TreadCharacter3D", homes)
	var row: Array = [title, maxi(level.get_child_count(), 1), bare.x, theirs.x, ours.x]
	row.append_array([theirs.x / ours.x, ours.y, ours.z])
	print("| %s | %d | %.1f | %.1f | %.1f | %.1f | %.0f | %.1f |" % row)
	level.free()


func _capsule() -> CapsuleShape3D:
	var capsule := CapsuleShape3D.new()
	capsule.radius = 0.3
	capsule.height = 1.7
	return capsule


## Returns the centres of capsules that stand clear on level ground.
func _find_floors(space: PhysicsDirectSpaceState3D, box: AABB) -> PackedVector3Array:
	var random := RandomNumberGenerator.new()
	random.seed = 1
	var room := PhysicsShapeQueryParameters3D.new()
	room.shape = _capsule()
	var homes := PackedVector3Array()
	while homes.size() < CHARACTERS:
		var from := (
			box.position + box.size * Vector3(random.randf(), random.randf(), random.randf())
		)
		var ray := PhysicsRayQueryParameters3D.create(from, from + Vector3.DOWN * 3)
		var hit := space.intersect_ray(ray)
		if not hit.is_empty() and hit["normal"].y > 0.95:
			room.transform.origin = hit["position"] + Vector3.UP * 0.88
			if space.intersect_shape(room, 1).is_empty():
				homes.append(room.transform.origin)
	return homes


## Runs the script with some words replaced. Returns the µs for a character's tick, and the ms of
## the first two ticks and of the slowest later one.
func _measure(words: String, replacement: String, homes: PackedVector3Array) -> Vector3:
	var script := GDScript.new()
	script.source_code = (Wanderer as GDScript).source_code.replace(words, replacement)
	script.reload()
	var crowd := Node3D.new()
	for home in homes:
		var character: CharacterBody3D = script.new()
		var collider := CollisionShape3D.new()
		collider.shape = _capsule()
		character.add_child(collider)
		# The characters pass through each other, since 200 do not fit in the inn.
		character.collision_layer = 2
		character.position = home
		character.set(&"home", home)
		crowd.add_child(character)
	await process_frame
	root.add_child(crowd)
	var times: Array[float] = []
	for tick in WARM_UP_TICKS + _ticks:
		var start := _cpu_microseconds()
		await process_frame
		times.append(_cpu_microseconds() - start)
	# Reading the clock costs as much as dozens of characters, so the mean has ticks of its own.
	var total := -_cpu_microseconds()
	for tick in _ticks:
		await process_frame
	total += _cpu_microseconds()
	crowd.free()
	return Vector3(
		total / _ticks / CHARACTERS, (times[0] + times[1]) / 1000, times.slice(2).max() / 1000
	)


## Returns the CPU time of all threads on Linux, and elsewhere the time on the clock.
func _cpu_microseconds() -> float:
	if not FileAccess.file_exists("/proc/self/schedstat"):
		return Time.get_ticks_usec()
	# The kernel brings a thread's figure up to date when the thread yields.
	OS.delay_usec(1)
	var nanoseconds := 0
	for thread in DirAccess.get_directories_at("/proc/self/task"):
		var file := FileAccess.open("/proc/self/task/%s/schedstat" % thread, FileAccess.READ)
		nanoseconds += int(file.get_line().get_slice(" ", 0)) if file != null else 0
	return nanoseconds / 1000.0
