// Mounts the recipe under StrictMode, and counts the worlds that it makes and frees.
import { Canvas } from '@react-three/fiber';
import { createElement as element, StrictMode } from 'react';
import { createRoot } from 'react-dom/client';
import { World } from 'tread';
import { Game } from '../../../examples/recipes/fiber.tsx';

window.worlds = { made: 0, freed: 0 };
for (const [method, count] of [['addLevel', 'made'], ['dispose', 'freed']]) {
    const original = World.prototype[method];
    World.prototype[method] = function (...values) {
        window.worlds[count]++;
        return original.apply(this, values);
    };
}

const root = createRoot(document.getElementById('game'));
const model = element('group', { ref: (body) => void (body && (window.app = { root, body })) });
const game = element(Game, { model },
    element('mesh', null, element('boxGeometry', { args: [50, 2, 50] })),
    element('group', { name: 'spawn', position: [3, 1, 0] }));
root.render(element(StrictMode, null, element(Canvas, null, element(StrictMode, null, game))));
