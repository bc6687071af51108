/** The API keys with which programs send events. */
@NullMarked
package dev.sluice.runtime.auth.apikey;

import org.jspecify.annotations.NullMarked;
