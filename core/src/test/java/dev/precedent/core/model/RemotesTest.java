package dev.precedent.core.model;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RemotesTest {
    @ParameterizedTest
    @ValueSource(
            strings = {
                "git@github.com:acme/shop.git",
                "https://github.com/acme/shop/",
                "ssh://git@ssh.github.com:443/acme/shop.git",
                "https://ci:hunter2@GitHub.com/acme/shop.git",
                "git@github-work:acme/shop",
                " github.com/acme/shop\r"
            })
    void everySpellingOfARemoteIsOne(String address) {
        assertThat(Remotes.canonical(address)).isEqualTo("github.com/acme/shop");
    }

    @Test
    void azuresTwoFormsAreOne() {
        assertThat(Remotes.canonical("git@ssh.dev.azure.com:v3/acme/web/shop"))
                .isEqualTo(Remotes.canonical("https://acme@dev.azure.com/acme/web/_git/shop"))
                .isEqualTo("dev.azure.com/acme/web/shop");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "/srv/git/shop.git",
                "../shop",
                "C:\\git\\shop",
                "C:/git/shop",
                "file:///srv/shop",
                "https://github.com/..git"
            })
    void aPathIsNoRemote(String address) {
        assertThat(Remotes.canonical(address)).isNull();
    }
}
