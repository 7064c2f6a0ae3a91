from tests.cast import signed_in


def test_a_token_is_shown_once_stored_hashed_and_revocable(admin, outsider, client):
    browser = signed_in(admin)
    key = browser.post("/account/", {"name": "script"}, format="multipart").context["key"]
    token = admin.user.tokens.values().get()
    assert key not in str(token) + browser.get("/account/").text + browser.get("/api/account/tokens/").text

    def projects():
        return client.get("/api/projects/", headers={"Authorization": f"Token {key}"})

    assert signed_in(outsider).delete(f"/api/account/tokens/{token['id']}/").status_code == 400
    assert [project["name"] for project in projects().json()["results"]] == ["Audit"]
    browser.post(f"/account/tokens/{token['id']}/revoke/")
    assert projects().status_code == 401
