// Serves the three.js page: node examples/serve.mjs [PORT]
import { serve } from './server.mjs';

try {
    const { url } = await serve(Number(process.argv[2] ?? 8080));
    console.log(`Open ${url}`);
} catch (error) {
    console.error(`The page cannot be served: ${/** @type {Error} */ (error).message}`);
    process.exitCode = 1;
}
