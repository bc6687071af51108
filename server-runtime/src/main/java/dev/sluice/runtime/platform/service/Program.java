package dev.sluice.runtime.platform.service;

import dev.sluice.runtime.platform.settings.Settings;

/** The programs that the runtime supervises, at versions that are known to work together. */
public enum Program {
    MONGODB("mongodb", "MongoDB", "mongod", "mongodb=8.0.23"),
    MINIO("minio", "MinIO", "minio", "minio-server=2025.01.20.14.49.07"),
    TEMPORAL("temporal", "Temporal", "temporal", "temporalio-cli=1.7.0");

    private final String service;
    private final String title;
    private final String executable;
    private final String condaPackage;

    Program(String service, String title, String executable, String condaPackage) {
        this.service = service;
        this.title = title;
        this.executable = executable;
        this.condaPackage = condaPackage;
    }

    /** Its name in the status, and the name of its data folder and its log. */
    public String service() {
        return service;
    }

    public String title() {
        return title;
    }

    /** Whether the settings name a server for it, so that the runtime does not run it. */
    public boolean isExternal(Settings settings) {
        return switch (this) {
            case MONGODB -> settings.mongodb().uri() != null;
            case MINIO -> settings.objectStore().endpoint() != null;
            case TEMPORAL -> settings.temporal().address() != null;
        };
    }

    String executable() {
        return executable;
    }

    String condaPackage() {
        return condaPackage;
    }
}
