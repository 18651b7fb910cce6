using System;
class New {}
