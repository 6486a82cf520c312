extends CharacterBody3D
## Godot's usual movement script, which picks a new heading every second or two. The benchmark also
## runs it with its first line changed.

const SPEED := 4.0

var home := Vector3.ZERO

var _random := RandomNumberGenerator.new()
var _heading := Vector3.ZERO
var _ticks_left := 0


func _ready() -> void:
	_random.seed = get_index()


func _physics_process(delta: float) -> void:
	_ticks_left -= 1
	if _ticks_left < 0:
		_ticks_left = _random.randi_range(40, 120)
		_heading = Vector3.FORWARD.rotated(Vector3.UP, _random.randf() * TAU) * SPEED
		if position.y < home.y - 10:
			position = home
			velocity = Vector3.ZERO
	if not is_on_floor():
		velocity.y -= 9.8 * delta
	velocity.x = _heading.x
	velocity.z = _heading.z
	move_and_slide()
