extends TreadCharacter3D
## Godot's own template for a CharacterBody3D, with its input replaced by two variables.

var wanted := Vector3.ZERO
var jumps := false

# A game's script may have these names already.
var state := 0
var model := 0
var mass := 0
var step_height := 0


func _physics_process(delta: float) -> void:
	if not is_on_floor():
		velocity += get_gravity() * delta
	if jumps and is_on_floor():
		velocity.y = 4.5
	jumps = false
	velocity.x = wanted.x
	velocity.z = wanted.z
	move_and_slide()
