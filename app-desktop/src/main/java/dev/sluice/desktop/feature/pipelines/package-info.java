/** The Pipelines screen: create a pipeline, switch it on and off, and edit it into a new version. */
@NullMarked
package dev.sluice.desktop.feature.pipelines;

import org.jspecify.annotations.NullMarked;
