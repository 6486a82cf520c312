extends TreadCharacter3D
## The usual movement script for a CharacterBody3D. Only its first line is Tread's.

const SPEED := 4.0
const JUMP_SPEED := 4.5


func _physics_process(delta: float) -> void:
	if not is_on_floor():
		velocity += get_gravity() * delta
	elif Input.is_action_just_pressed(&"jump"):
		velocity.y = JUMP_SPEED
	var stick := Input.get_vector(&"move_left", &"move_right", &"move_forward", &"move_back")
	var wanted := basis * Vector3(stick.x, 0, stick.y) * SPEED
	velocity.x = wanted.x
	velocity.z = wanted.z
	move_and_slide()
