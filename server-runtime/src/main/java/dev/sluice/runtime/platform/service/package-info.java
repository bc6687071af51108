/** Fetches, starts and supervises the services that the settings do not name. */
@NullMarked
package dev.sluice.runtime.platform.service;

import org.jspecify.annotations.NullMarked;
