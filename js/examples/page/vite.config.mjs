// The built page uses relative URLs, so that any static host can serve it from any folder.
export default {
    base: './',
    build: { chunkSizeWarningLimit: 5000 },
};
