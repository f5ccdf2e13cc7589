import hashlib

from django.contrib.auth.base_user import AbstractBaseUser, BaseUserManager
from django.db import models
from django.db.models.functions import Lower


def fingerprint(secret: str) -> str:
    """What is stored of a token. Tokens are long and random, so a fast hash is enough."""
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()


class UserManager(BaseUserManager["User"]):
    def named(self, username: str) -> "models.QuerySet[User]":
        return self.filter(username__iexact=User.normalize_username(username.strip()))

    def get_by_natural_key(self, username: str | None) -> "User":
        return self.named(username or "").get()


class User(AbstractBaseUser):
    username = models.CharField(max_length=150, unique=True)
    #: Creates projects, and is an admin of every project that they are not a member of.
    site_admin = models.BooleanField(default=False)
    #: A crowd worker. An id in an address opens the account, so it may never gain any rights.
    guest = models.BooleanField(default=False)
    created_at = models.DateTimeField(auto_now_add=True)

    objects = UserManager()

    USERNAME_FIELD = "username"

    class Meta:
        constraints = [models.UniqueConstraint(Lower("username"), name="username_in_any_case")]


class Token(models.Model):
    """Lets a program act as its user."""

    user = models.ForeignKey(User, models.CASCADE, related_name="tokens")
    name = models.CharField(max_length=100)
    fingerprint = models.CharField(max_length=64, unique=True)
    created_at = models.DateTimeField(auto_now_add=True)


class Link(models.Model):
    """A way in that needs no mail server: the secret is handed over in a link."""

    class Purpose(models.TextChoices):
        FIRST_ADMIN = "first_admin"
        PASSWORD = "password"
        DEMO = "demo"

    purpose = models.CharField(max_length=16, choices=Purpose)
    user = models.ForeignKey(User, models.CASCADE, null=True, related_name="links")
    fingerprint = models.CharField(max_length=64, unique=True)
    expires_at = models.DateTimeField()
    #: The admin behind a password link. It works only while they could reset the password.
    issued_by = models.ForeignKey(User, models.CASCADE, null=True, related_name="+")


class Attempts(models.Model):
    """How much of a rate limit somebody has used; see `limits`."""

    key = models.CharField(max_length=64, primary_key=True)
    count = models.PositiveIntegerField(default=0)
    until = models.DateTimeField(db_index=True)
