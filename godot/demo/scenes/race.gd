extends "res://parts/level.gd"
## Paints the rivals, and shows the player's lap, place and speed.

@onready var _cars := $Cars.get_children()
@onready var _player: TreadCar3D = $Cars/Player


func _ready() -> void:
	for car in _cars:
		if car != _player:
			var paint := StandardMaterial3D.new()
			paint.albedo_color = Color.from_hsv(0.12 + 0.16 * car.get_index(), 0.7, 0.85)
			(car.get_node(^"Model/Body") as MeshInstance3D).material_override = paint


func _process(_delta: float) -> void:
	var place := 1
	for car: TreadCar3D in _cars:
		place += int(car.route_distance > _player.route_distance)
	var figures: Array[float] = [_player.laps + 1, place, _cars.size(), absf(_player.speed) * 3.6]
	status.text = "Lap %d    Place %d of %d    %d km/h" % figures
