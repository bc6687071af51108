/** The settings of application.yaml, with their defaults and their environment overrides. */
@NullMarked
package dev.sluice.runtime.platform.settings;

import org.jspecify.annotations.NullMarked;
