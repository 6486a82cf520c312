/* Surveys an FBX file before Assimp reads it. The survey refuses what would crash Assimp, and keeps
 * what Assimp drops: the weights of morph targets, and what each model should hold.
 *
 * Assimp finds models by name, and confuses those that share one. So the survey overwrites the name
 * of each model and morph target, in the file's bytes, with the number of its FbxObject. */
#ifndef TREAD_FORMATS_LEVEL_FBX_SURVEY_H
#define TREAD_FORMATS_LEVEL_FBX_SURVEY_H

#include "level/fbx/objects.h"

/* Release the survey even after a failure. */
bool tr_fbx_survey(const List *bytes, FbxSurvey *survey, TreadError *error);
void tr_fbx_survey_release(FbxSurvey *survey);

/* Returns the object that a name from Assimp stands for, or NULL if it is not of this kind. */
const FbxObject *tr_fbx_object(const FbxSurvey *survey, const char *name, FbxKind kind);

#endif
