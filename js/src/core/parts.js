/**
 * A part is code that is kept in a file of its own, `tread-NAME.wasm`. It holds the glue's functions whose
 * names start with `NAME_`, and all that only they call. `loader` is the function that loads the part.
 * @type {Record<string, { loader: string, needs: string[] }>}
 */
export const PARTS = {
    level: { loader: 'init', needs: [] },
    figure: { loader: 'Figure.init', needs: [] },
    smoothing: { loader: 'Remote.init', needs: [] },
    car: { loader: 'Car.init', needs: [] },
    xr: { loader: 'XrRig.init', needs: [] },
    hover: { loader: 'Hover.init', needs: [] },
    pilot: { loader: 'Pilot.init', needs: [] },
    driver: { loader: 'Driver.init', needs: ['car', 'pilot'] },
};
