extends TreadWalker3D
## Chases a node along a navigation mesh.

@export var quarry: Node3D

@onready var _agent: NavigationAgent3D = $Agent


func _physics_process(_delta: float) -> void:
	_agent.target_position = quarry.global_position
	var way := _agent.get_next_path_position() - global_position
	way.y = 0
	steer(Vector3.ZERO if _agent.is_navigation_finished() else way.normalized())
