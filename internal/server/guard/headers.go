package guard

import "net/http"

// A page may load the site's own files and nothing else. Trusted Types make the browser refuse
// every way of turning a string into markup, so users' text stays text even after a slip.
const contentSecurityPolicy = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; " +
	"manifest-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'; trusted-types 'none'"

func setSafeHeaders(header http.Header) {
	header.Set("Content-Security-Policy", contentSecurityPolicy)
	header.Set("X-Content-Type-Options", "nosniff")
	header.Set("Referrer-Policy", "strict-origin") // a room's link is its secret
	header.Set("Cache-Control", "no-store")        // unless a route knows better
}
