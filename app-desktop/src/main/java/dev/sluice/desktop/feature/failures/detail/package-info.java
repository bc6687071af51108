/** One failure: what arrived, where it failed, why, and every attempt. */
@NullMarked
package dev.sluice.desktop.feature.failures.detail;

import org.jspecify.annotations.NullMarked;
