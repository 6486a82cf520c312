// Declares the variables that the manual's blocks of JavaScript assume.
declare const gltf: import('three/addons/loaders/GLTFLoader.js').GLTF;
declare const renderer: import('three').WebGLRenderer;
declare const scene: import('three').Scene;
declare const camera: import('three').Camera;
declare const mixer: import('three').AnimationMixer;
declare const door: import('three').Object3D;
declare const world: import('tread').World;
declare const level: import('tread').Level;
declare const elevator: import('tread').Body;
declare const player: import('tread').Walker;
declare const seconds: number;
declare const elevatorMesh: import('three').Object3D;
declare const clock: import('tread').Clock;
declare const position: import('tread').Vector;
declare const quaternion: import('tread').Quaternion;
declare const physics: import('@dimforge/rapier3d-compat').World;
