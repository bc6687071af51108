/** The infrastructure under the features: settings, secrets, the services and their clients. It imports no feature. */
@NullMarked
package dev.sluice.runtime.platform;

import org.jspecify.annotations.NullMarked;
