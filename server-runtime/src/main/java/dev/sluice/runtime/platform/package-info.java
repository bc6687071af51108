/** What every feature stands on: settings, secrets, the services and their clients. It knows no feature. */
@NullMarked
package dev.sluice.runtime.platform;

import org.jspecify.annotations.NullMarked;
