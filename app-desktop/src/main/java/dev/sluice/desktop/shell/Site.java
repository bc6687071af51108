package dev.sluice.desktop.shell;

import dev.sluice.desktop.shell.local.LocalRuntime;
import dev.sluice.domain.home.RuntimeAddress;
import java.nio.file.Path;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A runtime that the console can be on.
 *
 * @param finder throws an {@code ApiException} while there is no runtime to find
 * @param folder where the console keeps the drafts and uploads that belong to it
 * @param local present if the console can start and stop it
 */
public record Site(
        Supplier<RuntimeAddress> finder,
        Path folder,
        @Nullable LocalRuntime local) {}
